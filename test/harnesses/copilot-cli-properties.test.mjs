import fc from 'fast-check';
import { test } from 'vitest';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { cliIn, OWN, RULE } from './copilot-cli-support.mjs';

const IMPORTED = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'a.md', 'src/AGENTS.md', OWN, RULE];
const LISTED = ['.github/skills/s/SKILL.md', '.github/agents/g.md', '.claude/commands/c.md'];
const OPENINGS = [
  '',
  '\uFEFF',
  '---\napplyTo: src/**\ndescription: A | "b"\n---\n',
  '---\napplyTo: *.ts # all\n---\n',
  '\uFEFF---\r\ndescription: >\r\n  <x>\r\n---\r\n',
  '---\nname: s\n---\n',
];
const FRAGMENTS = [
  ...[...IMPORTED, ...LISTED, '../a.md', 'gone.md'].map((name) => `@${name}`),
  ...['\n', '\r\n', ' ', ',', '`', '\n```\n', '# Title', "a && <b> 'c'", '日本語 😀'],
];

const text = fc
  .tuple(fc.constantFrom(...OPENINGS), fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 12 }))
  .map(([opening, fragments]) => opening + fragments.join(''));
const files = fc.record(Object.fromEntries([...IMPORTED, ...LISTED].map((name) => [name, text])));
const options = fc.record(
  {
    activeFile: fc.constant('src/a.ts'),
    cwd: fc.constant('src'),
    args: fc.constant(['--agent', 'g']),
  },
  { requiredKeys: [] },
);
const session = fc.constantFrom({}, { session: 'subagent' }, { agent: 'explore' });

const holds = (check) =>
  fc.assert(
    fc.property(files, options, session, (...launch) => check(cliIn(...launch))),
    SEEDED,
  );

test('each character is sent as it is in its file, or has one reason not to be', () =>
  holds(expectTraced));

test('the final prompt and the files lead to each other', () => holds(expectNavigable));

test('every view has a figure for everything', () => holds(expectEveryFigure));
