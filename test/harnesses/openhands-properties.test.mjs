import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hoverAt, treeOf } from '../../server/src/core';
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

test('each file is there once, and each of its characters is sent or omitted, never both', () => {
  holds(({ assembly }) => {
    const paths = assembly.files.map(({ path }) => path);
    expect(paths).toEqual([...new Set(paths)]);
    const sections = assembly.sections.filter(({ kind }) => kind === 'file');
    expect(paths).toEqual(expect.arrayContaining(sections.map(({ path }) => path)));

    for (const { path, source, omissions } of assembly.files) {
      const fates = new Array(source.text.length).fill(0);
      for (const piece of sections.flatMap((each) => (each.path === path ? each.body : []))) {
        if (piece.kind === 'derived') fates.fill(1, piece.from.start, piece.from.end);
        if (piece.kind !== 'source') continue;
        expect(source.text.startsWith(piece.text, piece.start)).toBe(true);
        fates.fill(1, piece.start, piece.start + piece.text.length);
      }
      for (const { span, reason } of omissions) {
        for (let at = span.start; at < span.end; at++) fates[at]++;
        if (reason === 'white-space') {
          expect(source.text.slice(span.start, span.end)).toMatch(/^[\s\x85]+$/);
        }
      }
      expect(fates.filter((count) => count !== 1)).toEqual([]);
    }
  });
});

test('the tree and the hover have a figure for everything', () => {
  holds((inspection) => {
    const hovers = inspection.assembly.files.map((file) => hoverAt(inspection, file, 0));
    expect(JSON.stringify([treeOf(inspection), hovers])).not.toMatch(/NaN|undefined|Infinity/);
  });
});
