import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { fixFiles, inspectFiles } from '../support/workspace.mjs';

const RULE = '.github/instructions/a.instructions.md';
const NAMES = [
  RULE,
  '.github/copilot-instructions.md',
  '.github/skills/a/SKILL.md',
  '.github/agents/a.md',
  '.claude/rules/a.md',
  'AGENTS.md',
  'src/AGENTS.md',
];
const KEYS = ['applyTo: ', 'applyTo:', 'paths: ', 'globs: ', 'description: ', 'name: '];
const VALUES = [
  ...[
    '**',
    '"src/**"',
    "'*.ts', '*.js'",
    '"open',
    '[a, "b/"]',
    '\n  - ./src # c',
    '|\n  a <b>\n  c',
  ],
  ...['{a, b}/**', '', '!x', '日本語 😀', 'word '.repeat(210)],
];
const BODY = [
  '\n',
  '---\n',
  '```\n',
  'Text. ',
  '[a](../AGENTS.md) ',
  '[r](instructions/a.instructions.md)',
];

const of = (values) => fc.constantFrom(...values);
const text = fc
  .tuple(
    of(['', '', '', '\uFEFF', '\n']),
    fc.array(fc.tuple(of(KEYS), of(VALUES)), { maxLength: 3 }),
    of(['---\n', '---\n', '']),
    fc.array(of(BODY), { maxLength: 4 }),
    of(['\n', '\r\n']),
  )
  .map(([lead, entries, closing, body, lineEnd]) => {
    const lines = entries.map(([key, value]) => `${key}${value}\n`).join('');
    const header = lines && `---\n${lines}${closing}`;
    return (lead + header + body.join('')).replaceAll('\n', lineEnd);
  });
const files = fc.record(Object.fromEntries(NAMES.map((name) => [name, text])));
const settings = fc.record({
  'chat.includeReferencedInstructions': fc.boolean(),
  'chat.useNestedAgentsMdFiles': fc.boolean(),
  'github.copilot.chat.customInstructionsInSystemMessage': fc.boolean(),
});
const options = fc.record({ activeFile: fc.constant('src/a.ts'), settings }, { requiredKeys: [] });

const holds = (check) =>
  fc.assert(
    fc.property(files, options, (texts, chosen) =>
      check(inspectFiles(texts, { harness: 'copilot', options: chosen })),
    ),
    SEEDED,
  );

test('each character is sent as it is in its file, or has one reason not to be', () =>
  holds(expectTraced));

test('the final prompt and the files lead to each other', () => holds(expectNavigable));

test('every view has a figure for everything', () => holds(expectEveryFigure));

test("a repair keeps the rule's body, and needs no second one", () =>
  fc.assert(
    fc.property(text, (header) => {
      const fix = (all) => fixFiles(all, { harness: 'copilot' });
      const { after } = fix({ [RULE]: `${header}\nThe body.\n` });
      expect(after[RULE].endsWith('\nThe body.\n')).toBe(true);
      expect(fix(after).fixed).toEqual([]);
    }),
    SEEDED,
  ));
