import fc from 'fast-check';
import { test } from 'vitest';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { inspectFiles } from '../support/workspace.mjs';

const NAMES = ['AGENTS.md', 'AGENTS.local.md', 'a.md', 'src/AGENTS.md', '.qoder/rules/r.md'];
const OPENINGS = ['', '\uFEFF', '---\npaths: src/**\n---\n', '\uFEFF---\r\nname: x\r\n---\r\n'];
const FRAGMENTS = [
  ...[...NAMES, '../a.md', 'gone.md'].map((name) => `\n@${name} `),
  ...['\n', '\r\n', '\n<!--', '-->', '`', '\n```\n', '\n~~~\n', '# Title', '日本語 😀'],
];

const text = fc
  .tuple(fc.constantFrom(...OPENINGS), fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 12 }))
  .map(([opening, fragments]) => opening + fragments.join(''));
const files = fc.record(Object.fromEntries(NAMES.map((name) => [name, text])));
const options = fc.record(
  {
    activeFile: fc.constant('src/a.ts'),
    systemPrompt: fc.constantFrom(...NAMES).map((path) => ({ type: 'file', path })),
  },
  { requiredKeys: [] },
);

const holds = (check) =>
  fc.assert(
    fc.property(files, options, (texts, chosen) =>
      check(inspectFiles(texts, { harness: 'qoder', options: chosen })),
    ),
    SEEDED,
  );

test('each character is sent as it is in its file, or has one reason not to be', () =>
  holds(expectTraced));

test('the final prompt and the files lead to each other', () => holds(expectNavigable));

test('every view has a figure for everything', () => holds(expectEveryFigure));
