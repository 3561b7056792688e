import fc from 'fast-check';
import { expect, test } from 'vitest';
import { displayWidth } from '../../server/src/core/harnesses/claude-code/skills/width';
import { wrappedText } from '../../server/src/core/model/render';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { inspectFiles, pathOf } from '../support/workspace.mjs';

const NAMES = [
  ...['a', 'b', 'x/deep'].map((name) => `.claude/skills/${name}/SKILL.md`),
  '.claude/skills/flat.md',
  '.claude/commands/a.md',
  '.claude/agents/a.md',
  '../.claude/skills/a/SKILL.md',
  'src/.claude/skills/a/SKILL.md',
];
const WORDS = [
  'pear ',
  ': ',
  ' #1',
  '"',
  '<b>',
  '梨😀',
  '\n',
  '\n  ',
  '\t',
  '[a] ',
  '|',
  '---',
  '$ARGUMENTS',
];
const KEYS = ['description', 'when_to_use', 'when-to-use', 'name', 'paths', 'skills', 'tools'];

const value = fc.array(fc.constantFrom('a', ...WORDS), { maxLength: 5 }).map((all) => all.join(''));
const file = fc
  .record({
    start: fc.constantFrom('---\n', '---\nname: a\n', '\uFEFF---\n', '\n---\n', ''),
    fields: fc.array(fc.tuple(fc.constantFrom(...KEYS), value), { maxLength: 4 }),
    body: value,
    lineEnd: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ start, fields, body, lineEnd }) =>
    `${start}${fields.map((pair) => `${pair.join(': ')}\n`).join('')}---\n${body}`.replaceAll(
      '\n',
      lineEnd,
    ),
  );
const workspace = fc.record({
  files: fc.dictionary(fc.constantFrom(...NAMES), file, { minKeys: 2 }),
  settings: fc.constantFrom(
    {},
    { skillListingMaxDescChars: 6 },
    { skillListingBudgetFraction: 0.0001 },
  ),
  options: fc.constantFrom({}, { activeFile: 'src/a.ts' }, { cwd: 'src' }),
  choice: fc.constantFrom(undefined, 'Explore', 'the first'),
});

function inspect({ files, settings, options, choice }) {
  const all = {
    '.git/HEAD': '',
    'src/a.ts': '',
    '.claude/settings.json': JSON.stringify(settings),
    ...files,
  };
  const as = (agent) => inspectFiles(all, { harness: 'claude-code', options, agent });
  return as(choice === 'the first' ? as('Plan').discovery.agents.all[0] : choice);
}

test.for([
  ['each character is sent as it is in its file, or has one reason not to be', expectTraced],
  ['the final prompt and the files lead to each other', expectNavigable],
  ['every view has a figure for everything', expectEveryFigure],
])('%s', ([, check]) => {
  fc.assert(
    fc.property(workspace, (each) => check(inspect(each))),
    SEEDED,
  );
});

test('every SKILL.md is listed, or has a reason not to be', () => {
  const property = fc.property(workspace, (each) => {
    const { files, sections } = inspect(each).assembly;
    for (const path of Object.keys(each.files)
      .filter((name) => name.endsWith('SKILL.md'))
      .map(pathOf)) {
      const { exclusion } = files.find((found) => found.path === path);
      expect(sections.some((section) => section.path === path)).toBe(!exclusion);
    }
  });
  fc.assert(property, SEEDED);
});

test('over budget, every name stays, the list fits, and no lost description would', () => {
  const descriptions = fc.array(
    fc
      .tuple(fc.constantFrom('x', '梨'), fc.integer({ min: 1, max: 200 }))
      .map(([letter, count]) => letter.repeat(count)),
    { minLength: 1, maxLength: 9 },
  );
  const property = fc.property(descriptions, fc.integer({ min: 60, max: 900 }), (texts, limit) => {
    const settings = {
      disableBundledSkills: true,
      skillOverrides: { 'plugin-authoring': 'off' },
      env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: String(limit) },
    };
    const skills = texts.map((text, index) => [
      `.claude/skills/s${index}/SKILL.md`,
      `---\ndescription: ${text}\n---\n`,
    ]);
    const files = {
      '.claude/settings.json': JSON.stringify(settings),
      ...Object.fromEntries(skills),
    };
    const { assembly, findings } = inspectFiles(files, { harness: 'claude-code' });
    const entries = assembly.sections.filter(({ catalogue }) => catalogue).map(wrappedText);
    const room = limit - displayWidth(entries.join(' '));
    const lost = texts.filter((text, index) => entries[index] !== `- s${index}: ${text}`);

    expect(entries.map((entry) => entry.split(':')[0])).toEqual(
      texts.map((_, index) => `- s${index}`),
    );
    expect(room).toBeGreaterThanOrEqual(0);
    expect(lost.filter((text) => displayWidth(`: ${text}`) <= room)).toEqual([]);
    expect(findings.filter(({ code }) => code === 'truncated')).toHaveLength(lost.length);
  });
  fc.assert(property, SEEDED);
});
