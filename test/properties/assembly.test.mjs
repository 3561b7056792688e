import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hoverAt, reportOf, treeOf } from '../../server/src/core';
import { inspectFiles, nameOf } from '../support/workspace.mjs';
import { choices, files, SEEDED } from './workspaces.mjs';

const holds = (check) =>
  fc.assert(
    fc.property(files, choices, (texts, chosen) => check(inspectFiles(texts, chosen), texts)),
    SEEDED,
  );

const sourcePieces = ({ sections }, path) =>
  sections
    .filter((section) => section.path === path)
    .flatMap(({ body }) => body.filter(({ kind }) => kind === 'source'));

test('each source piece equals its slice of the file', () => {
  holds(({ assembly }, texts) => {
    for (const { path } of assembly.files) {
      for (const { start, text } of sourcePieces(assembly, path)) {
        expect(texts[nameOf(path)].slice(start, start + text.length)).toBe(text);
      }
    }
  });
});

test('each character is either kept or omitted for a reason, never both', () => {
  holds(({ assembly }) => {
    for (const { path, source, omissions } of assembly.files) {
      const fates = new Array(source?.text.length ?? 0).fill(0);
      for (const { start, text } of sourcePieces(assembly, path))
        fates.fill(1, start, start + text.length);
      for (const { span, reason } of omissions) {
        for (let at = span.start; at < span.end; at++) fates[at]++;
        if (reason === 'white-space')
          expect(source.text.slice(span.start, span.end).trim()).toBe('');
      }
      expect(fates.filter((count) => count !== 1)).toEqual([]);
    }
  });
});

test('no limit is ever exceeded', () => {
  holds((inspection) => {
    const { bootstrapMaxChars, bootstrapTotalMaxChars } = inspection.choices.options;
    const sent = reportOf(inspection).sections.filter(({ path, text }) => path && text);
    expect(sent.map(({ text }) => text).join('').length).toBeLessThanOrEqual(
      bootstrapTotalMaxChars,
    );
    for (const { text, status } of sent) {
      if (status !== 'missing') expect(text.length).toBeLessThanOrEqual(bootstrapMaxChars);
    }
  });
});

test('the tree and the hover have a figure for everything', () => {
  holds((inspection) => {
    const hovers = inspection.assembly.files.flatMap((file) =>
      [0, 0.5, 1].map((share) =>
        hoverAt(inspection, file, Math.floor(share * file.source?.text.length)),
      ),
    );
    expect(JSON.stringify([treeOf(inspection), hovers])).not.toMatch(/NaN|undefined|Infinity/);
  });
});
