import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textOf } from '../../server/src/core/base/text/traced';
import { backtickRegions } from '../../server/src/core/harnesses/gemini-cli/imports/backticks';
import { headerOf } from '../../server/src/core/harnesses/gemini-cli/skills/front-matter';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { inspectFiles, pathOf } from '../support/workspace.mjs';

const NAMES = ['GEMINI.md', 'AGENTS.md', 'a.md', 'src/GEMINI.md', '.gemini/system.md'];
const USERS = ['../.gemini/GEMINI.md', '../.gemini/tmp/agent/memory/MEMORY.md'];
const FRAGMENTS = [
  ...[...NAMES, '../a.md', 'gone.md', 'alice', '~/agent/a.md'].map((name) => `\n@${name} `),
  ...['\n', '\n\n\n', '\r\n', '\uFEFF', '`', '\n```\n', '# Title', '日本語 😀'],
  ...['${AgentSkills}', '${glob_ToolName}'],
];

const text = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 8 }).map((all) => all.join(''));
const context = fc.record(
  { fileName: fc.constant('AGENTS.md'), importFormat: fc.constant('flat') },
  { requiredKeys: [] },
);
const SKILLS = [
  ...['.gemini/skills/a', '.agents/skills/a', '../.gemini/skills/b', 'src/.agents/skills/c'],
  ...['.gemini/skills', '.gemini/skills/group/d'],
].map((folder) => `${folder}/SKILL.md`);
const HEADER_LINES = [
  ...['name: a', 'name: b', 'Name: "c:d"', 'name:', '  name: inner', 'name: skill-creator'],
  ...['description: Plain 日本語 😀', 'description: Fix #1 now', 'description: a: b'],
  ...['description: |+', 'description: "x\\n\\n\\ny"', 'description:', '  description: Inner'],
  ...['  more # text', 'more', '', '# note', '---', 'h: [a] [b]', 'disable-model-invocation: true'],
];
const skill = fc
  .tuple(
    fc.constantFrom('', '', '\uFEFF', '\n'),
    fc.constantFrom([], ['name: a', 'description: Plain'], ['name: b', 'description: >', '  One']),
    fc.array(fc.constantFrom(...HEADER_LINES), { maxLength: 5 }),
    fc.constantFrom('\n', '\r\n'),
  )
  .map(([lead, base, more, end]) => lead + ['---', ...base, ...more, '---', 'Body.'].join(end));
const files = fc.record({
  ...Object.fromEntries(SKILLS.map((name) => [name, skill])),
  ...Object.fromEntries([...NAMES, ...USERS].map((name) => [name, text])),
  '.gemini/settings.json': context.map((value) => JSON.stringify({ context: value })),
});
const options = fc.record(
  {
    activeFile: fc.constant('src/a.ts'),
    env: fc.constant({ GEMINI_SYSTEM_MD: '1' }),
    trusted: fc.boolean(),
    cwd: fc.constant('src'),
  },
  { requiredKeys: [] },
);

const holds = (check) =>
  fc.assert(
    fc.property(files, options, (texts, chosen) =>
      check(inspectFiles(texts, { harness: 'gemini-cli', options: chosen })),
    ),
    SEEDED,
  );

test('each character is sent as it is in its file, or has one reason not to be', () =>
  holds(expectTraced));

test('the final prompt and the files lead to each other', () => holds(expectNavigable));

test('every view has a figure for everything', () => holds(expectEveryFigure));

test('each skill is listed, under a name of its own, or has a reason not to be', () =>
  holds((inspection) => {
    const { files: found, sections } = inspection.assembly;
    const entries = sections.filter(({ catalogue }) => catalogue);
    const names = new Map(
      entries.map(({ path, body }) => [path, /<name>([^]*?)<\/name>/.exec(textOf(body))[1]]),
    );
    expect(new Set(names.values()).size).toBe(names.size);
    for (const path of SKILLS.map(pathOf)) {
      const file = found.find((each) => each.path === path);
      expect(names.has(path)).toBe(file.exclusion === undefined);
    }
  }));

test('a description in quotes is read as it was meant, whatever it holds', () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a #:"\'\\\n-|&é') }), (meant) => {
      const text = `---\nname: a\ndescription: ${JSON.stringify(meant)}\n---\n`;
      const { description } = headerOf({ text, isUtf8: true });
      expect(description.text).toBe(meant);
      expect(JSON.parse(text.slice(description.span.start, description.span.end))).toBe(meant);
    }),
    SEEDED,
  ));

test('code runs from some backticks to the next as many', () =>
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('`', '``', '````', 'a'), maxLength: 24 }),
      (written) => {
        const pairs = Array.from(written.matchAll(/(`+).*?\1/g), ({ index, 0: found }) => ({
          start: index,
          end: index + found.length,
        }));
        expect(backtickRegions(written)).toEqual(pairs);
      },
    ),
    { ...SEEDED, numRuns: 2000 },
  ));
