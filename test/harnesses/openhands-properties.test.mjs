import fc from 'fast-check';
import { test } from 'vitest';
import { expectEveryFigure, expectNavigable, expectTraced } from '../properties/invariants.mjs';
import { SEEDED } from '../properties/workspaces.mjs';
import { inspectWith, SOUL } from './openhands-support.mjs';

const line = fc.oneof(
  fc.lorem(),
  fc.constantFrom('', '---', '# Title', ' <a> & 🌱 ', '\x85', '- fact '.repeat(300)),
);
const frontMatter = fc.constantFrom(
  [],
  ['---', 'name: a', 'description: "x < \\"y\\""', '---'],
  ['---', `description: ${'a & b '.repeat(200)}`, 'triggers: [a]', '---'],
  ['---', 'description: |', ...Array(200).fill('  🌱 word'), '---'],
  ['---', 'paths: src/**', '---'],
);
const text = fc
  .tuple(
    fc.constantFrom('', '', '\uFEFF', '\n'),
    frontMatter,
    fc.array(line, { maxLength: 12 }),
    fc.constantFrom('\n', '\r\n', '\r'),
  )
  .map(([start, head, lines, lineEnd]) => start + [...head, ...lines].join(lineEnd));

const NAMES = [
  SOUL,
  'AGENTS.md',
  'app/AGENTS.md',
  '.agents/skills/a/SKILL.md',
  '.agents/skills/b.md',
  '.agents/plugins/kit/commands/c.md',
  '.openhands/memory/MEMORY.md',
  '../.openhands/memory/MEMORY.md',
];
const files = fc.record(Object.fromEntries(NAMES.map((name) => [name, text])));
const options = fc.constantFrom(
  {},
  { system_prompt_file: '.agents/skills/b.md' },
  { system_message_suffix_file: 'AGENTS.md' },
  { working_dir: '..' },
);

const holds = (check) =>
  fc.assert(
    fc.property(files, options, (texts, chosen) =>
      check(inspectWith(texts, { load_memory: true, ...chosen })),
    ),
    SEEDED,
  );

test('each character is sent as it is in its file, or has one reason not to be', () =>
  holds(expectTraced));

test('the final prompt and the files lead to each other', () => holds(expectNavigable));

test('every view has a figure for everything', () => holds(expectEveryFigure));
