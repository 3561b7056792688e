import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hoverAt, reportOf, treeOf } from '../../server/src/core';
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

const sourcePieces = ({ sections }, path) =>
  sections.flatMap((section) =>
    (section.body ?? []).filter(
      (piece) => piece.kind === 'source' && (piece.path ?? section.path) === path,
    ),
  );

test('each character is sent as it is, or omitted for one reason', () => {
  holds(({ assembly }) => {
    for (const { path, source, omissions } of assembly.files) {
      const fates = new Array(source.text.length).fill(0);
      for (const { start, text } of sourcePieces(assembly, path)) {
        expect(source.text.slice(start, start + text.length)).toBe(text);
        fates.fill(1, start, start + text.length);
      }
      for (const { span, reason } of omissions) {
        for (let at = span.start; at < span.end; at++) fates[at]++;
        if (reason === 'white-space')
          expect(source.text.slice(span.start, span.end).trim()).toBe('');
      }
      expect(fates.filter((count) => count !== 1)).toEqual([]);
    }
  });
});

test('each path has one input file, and each piece of text has its file', () => {
  holds(({ assembly }) => {
    const paths = assembly.files.map(({ path }) => path);
    expect(new Set(paths).size).toBe(paths.length);
    for (const section of assembly.sections.filter(({ kind }) => kind === 'file')) {
      const owners = [section, ...section.body].flatMap(({ path }) => path ?? []);
      expect(paths).toEqual(expect.arrayContaining(owners));
    }
  });
});

test('every view can be drawn', () => {
  holds((inspection) => {
    const hovers = inspection.assembly.files.map((file) => hoverAt(inspection, file, 0));
    const views = [treeOf(inspection), reportOf(inspection), hovers];
    expect(JSON.stringify(views)).not.toMatch(/NaN|undefined|Infinity/);
  });
});
