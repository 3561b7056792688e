import fc from 'fast-check';
import { expect, test } from 'vitest';
import { backtickRegions } from '../../server/src/core/harnesses/gemini-cli/imports/backticks';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { inspectFiles } from '../support/workspace.mjs';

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
const files = fc.record({
  ...Object.fromEntries([...NAMES, ...USERS].map((name) => [name, text])),
  '.gemini/settings.json': context.map((value) => JSON.stringify({ context: value })),
});
const options = fc.record(
  {
    activeFile: fc.constant('src/a.ts'),
    env: fc.constant({ GEMINI_SYSTEM_MD: '1' }),
    trusted: fc.boolean(),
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
