import fc from 'fast-check';
import { test } from 'vitest';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { inspectFiles } from '../support/workspace.mjs';

const NAMES = [
  'CLAUDE.md',
  'CLAUDE.local.md',
  'AGENTS.md',
  'a.md',
  'src/CLAUDE.md',
  '.claude/rules/r.md',
];
const USERS = ['../.claude/CLAUDE.md', '../.claude/projects/-home-ada-agent/memory/MEMORY.md'];
const FRAGMENTS = [
  ...[...NAMES, '../a.md', 'a.md#part', 'gone.md', '~/agent/a.md'].map((name) => `\n@${name} `),
  ...[
    '\n',
    '\r\n',
    '\uFEFF',
    '`',
    '\n```\n',
    '\n~~~\n',
    '# Title',
    '日本語 😀',
    '<!--',
    '-->',
    '\n<!-- a -->',
  ],
  ...['---\n', '---\npaths: src/**\n---\n', '---\r\npaths: [\r\n---\r\n'],
];

const text = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 8 }).map((all) => all.join(''));
const workspace = fc.record({
  files: fc.dictionary(fc.constantFrom(...NAMES, ...USERS), text, { minKeys: 2 }),
  options: fc.constantFrom({}, { activeFile: 'src/a.ts' }, { cwd: 'src' }),
});

test.for([
  ['each character is sent as it is in its file, or has one reason not to be', expectTraced],
  ['the final prompt and the files lead to each other', expectNavigable],
  ['every view has a figure for everything', expectEveryFigure],
])('%s', ([, check]) => {
  const property = fc.property(workspace, ({ files, options }) =>
    check(inspectFiles({ 'src/a.ts': '', ...files }, { harness: 'claude-code', options })),
  );
  fc.assert(property, SEEDED);
});
