import { describe, expect, test } from 'vitest';
import { applyFix, fixesFor, numbered } from '../support/workspace.mjs';
import {
  checked,
  cliIn,
  headed,
  INSTALLED,
  messagesOf,
  OWN,
  RULE,
  sentBy,
} from './copilot-cli-support.mjs';

const only = (pattern) => [expect.stringMatching(pattern)];

/** The files after the first fix, which must leave nothing to report. */
function fixed(files, code, options) {
  const [fix] = fixesFor(cliIn(files, options), code);
  expect(fix.disabled).toBeUndefined();
  const after = applyFix(files, fix);
  expect(messagesOf(cliIn(after, options))).toEqual([]);
  return after;
}

describe('a wrong place or name', () => {
  test.for([
    ['.claude/CLAUDE.md', 'CLAUDE.md'],
    ['copilot-instructions.md', OWN],
    ['.github/copilot_instructions.md', OWN],
    ['.github/a.instructions.md', RULE],
    ['.github/instructions/a.md', RULE],
    ['.github/instructions/a.instruction.md', RULE],
    ['../.copilot/AGENTS.md', '../.copilot/copilot-instructions.md'],
  ])('%s becomes %s', ([name, proper]) => {
    expect(fixed({ [name]: 'A.\n' }, 'not-loaded')).toEqual({ [proper]: 'A.\n' });
  });

  test('.claude/CLAUDE.md is a warning only where nothing else is sent', () => {
    const files = { '.claude/CLAUDE.md': 'A.' };
    expect(messagesOf(cliIn(files))).toEqual(only(/^warning: /));
    expect(messagesOf(cliIn({ ...files, [OWN]: 'B.' }))).toEqual(only(/^information: /));
  });
});

test.for([
  [
    'a linked rule folder',
    { '.github/instructions/team': { symlink: '../../team' }, 'team/a.instructions.md': 'A.' },
    {},
    /^warning: .*linked folder/,
  ],
  [
    'a hidden rule',
    { '.github/instructions/.old/a.instructions.md': 'A.' },
    {},
    /^information: .*start with a dot/,
  ],
  [
    'a rule on the way down',
    { [`a/${RULE}`]: 'A.', 'a/b/x': '' },
    { cwd: 'a/b' },
    /^warning: .*between the root and the working folder/,
  ],
  [
    'excludeAgent',
    { [RULE]: headed('excludeAgent: coding-agent') },
    {},
    /^information: .*hides it from Copilot CLI too/,
  ],
  [
    "an extra folder's AGENTS.md",
    { 'team/AGENTS.md': 'A.' },
    { env: { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: 'team' } },
    /^warning: .*only the path of team\/AGENTS.md/,
  ],
  [
    'a negated pattern',
    { [RULE]: headed('applyTo: "**/*.ts,!**/*.d.ts"') },
    {},
    /^warning: .*excludes nothing/,
  ],
  [
    'a lost description',
    { [RULE]: headed('applyTo: "*.ts"\ndescription: a: b') },
    {},
    /^information: .*ignores the description/,
  ],
  [
    'a missing import',
    { 'AGENTS.md': '@gone.md' },
    {},
    /^warning: @gone.md is not imported: .*does not exist/,
  ],
  [
    'an import from the home folder',
    { 'AGENTS.md': '@~/a.md', '../a.md': 'A.' },
    {},
    /^warning: .*starts from the file's own folder/,
  ],
  [
    "the same in Claude Code's file",
    { 'CLAUDE.md': '@~/a.md', '../a.md': 'A.' },
    {},
    /^information: /,
  ],
  [
    'an import from outside',
    { 'AGENTS.md': '@../a.md', '../a.md': 'A.' },
    {},
    /^warning: .*inside the repository/,
  ],
  [
    'a large import',
    { 'AGENTS.md': '@a.md', 'a.md': 'x'.repeat(524_289) },
    {},
    /^warning: .*at most 524,288 bytes/,
  ],
  [
    'an import in a rule',
    { [RULE]: '@../../a.md\n', 'a.md': 'A.' },
    {},
    /^warning: .*no imports in rules or GEMINI.md/,
  ],
  [
    'a link for an import',
    { 'AGENTS.md': '[Style](a.md)\nSee [b](b.md).', 'a.md': 'A.', 'b.md': 'B.' },
    {},
    /^information: .*write @a.md/,
  ],
  [
    'a long description',
    { '.github/skills/a/SKILL.md': headed(`description: ${'x'.repeat(1025)}`) },
    {},
    /^warning: .*1,025 characters/,
  ],
  [
    'a list for a hint',
    { '.github/skills/a/SKILL.md': headed('description: A.\nargument-hint: [x]') },
    {},
    /^warning: .*argument-hint must be text/,
  ],
  [
    "Claude Code's personal skills",
    { '../.claude/skills/a/SKILL.md': headed('description: A.') },
    {},
    /^information: .*does not read ~\/.claude\/skills/,
  ],
  [
    'an import of a main file',
    { [OWN]: '@../AGENTS.md', 'AGENTS.md': numbered(80) },
    {},
    /^warning: .*AGENTS.md twice/,
  ],
])('%s is reported', ([, files, options, message]) => {
  expect(messagesOf(cliIn(files, options))).toEqual(only(message));
});

describe('a scope that misses its files', () => {
  const code = { 'src/a.ts': '', 'pkg/lib/b.ts': '', 'app/[id]/c.ts': '' };

  test.for([
    ['applyTo: src/', 'src/**', 'src/a.ts'],
    ['applyTo: /src/**', 'src/**', 'src/a.ts'],
    ['applyTo: "**/*.{js, ts}"', '**/*.{js,ts}', 'src/a.ts'],
    ['applyTo: Src/**', 'src/**', 'src/a.ts'],
    ['applyTo: "**/*.TS"', '**/*.ts', 'src/a.ts'],
    ['applyTo: lib/**', '**/lib/**', 'pkg/lib/b.ts'],
    ['applyTo: app/[id]/**', 'app/?id?/**', 'app/[id]/c.ts'],
    ["applyTo: '*.js', '*.ts'", '*.js,*.ts', 'src/a.ts'],
    ['applyTo: ["*.js,*.ts"]', '*.js,*.ts', 'src/a.ts'],
    ['globs: src/**', 'src/**', 'src/a.ts'],
  ])('%s becomes %s, which works in both Copilots', ([header, pattern, activeFile]) => {
    const after = fixed({ ...code, [RULE]: headed(header) }, 'not-loaded');
    expect(after[RULE]).toBe(headed(`applyTo: "${pattern}"`));
    for (const harness of ['copilot-cli', 'copilot'])
      expect(sentBy(cliIn(after, { activeFile }, { harness }))).toEqual([RULE]);
  });

  test("a package's rule gets the way from the root", () => {
    const after = fixed({ ...code, [`pkg/${RULE}`]: headed('applyTo: lib/**') }, 'not-loaded');
    expect(after[`pkg/${RULE}`]).toBe(headed('applyTo: "pkg/lib/**"'));
  });

  test('is one diagnostic where both Copilots miss', () => {
    const files = { ...code, ...INSTALLED, [RULE]: headed('applyTo: src/') };
    expect(checked(files)).toEqual(only(/^warning: .*names a folder/));
  });
});

test.for([
  ['@docs/a.md\n', '@../docs/a.md\n'],
  ['**@../docs/a.md**\n', '**@../docs/a.md **\n'],
])('the import %j becomes %j', ([before, after]) => {
  expect(fixed({ [OWN]: before, 'docs/a.md': 'A.' }, 'broken-import')[OWN]).toBe(after);
});

test('a subagent can be given the instruction files', () => {
  const agent = '.github/agents/a.agent.md';
  const files = { 'AGENTS.md': 'A.', [agent]: '---\r\ndescription: A.\r\n---\r\nText.' };
  const after = fixed(files, 'not-loaded');
  expect(after[agent]).toContain('A.\r\ninclude-custom-instructions: true\r\n---');
  expect(sentBy(cliIn(after, {}, { agent: 'a' }))).toEqual([agent, 'AGENTS.md']);
});

test.for([
  ['.github/skills/a/SKILL.md', headed('name: a\ndescription: Use when: testing.')],
  ['.github/skills/a/SKILL.md', headed('name: a\ndescription: A.\nargument-hint: [file]')],
  ['.github/skills/a.md', headed('name: a\ndescription: A.')],
])('the skill %s, with %j, is repaired', ([name, text]) => {
  const { assembly } = cliIn(fixed({ [name]: text }, 'not-loaded'));
  expect(assembly.files.map(({ title, status }) => [title, status])).toEqual([['a', 'whole']]);
});

test.for(['@../a.md', '[A](../a.md)'])('a file that holds %s is not moved', (text) => {
  const fixes = fixesFor(cliIn({ '.claude/CLAUDE.md': text, 'a.md': 'A.' }), 'not-loaded');
  expect(fixes.map(({ title }) => title)).toEqual(only(/^Ignore/));
});
