// What must hold of any harness's assembly.
import { expect } from 'vitest';
import { hoverAt, reportOf, promptRangesAt, sourceAt, traceOf } from '../../server/src/core';
import { treeFor } from '../support/workspace.mjs';

/** Each source piece equals its slice of its file, and kept plus omitted covers the file once. */
export function expectTraced({ assembly: { sections, files } }) {
  const pieces = sections.flatMap(({ path, body = [] }) =>
    body.map((piece) => ({ ...piece, path: piece.path ?? path })),
  );
  const paths = files.map(({ path }) => path);
  expect([...new Set([...paths, ...pieces.map(({ path }) => path)])]).toEqual(paths);

  for (const { path, source: { text: whole = '' } = {}, omissions } of files) {
    const fates = new Array(whole.length).fill(0);
    for (const { kind, start, text, from } of pieces.filter((piece) => piece.path === path)) {
      if (kind === 'derived') fates.fill(1, from.start, from.end);
      if (kind !== 'source') continue;
      expect(whole.slice(start, start + text.length)).toBe(text);
      fates.fill(1, start, start + text.length);
    }
    for (const { span, reason } of omissions) {
      for (let at = span.start; at < span.end; at++) fates[at]++;
      if (reason === 'white-space')
        expect(whole.slice(span.start, span.end)).toMatch(/^[\s\x85]+$/);
    }
    expect(fates.filter((count) => count !== 1)).toEqual([]);
  }
}

/** Every piece of the final prompt leads to the same text in its file, and that line leads back. */
export function expectNavigable(inspection) {
  const { lines, segments } = traceOf(inspection);
  for (const { start, end, origin } of segments
    .filter(({ kind }) => kind === 'source')
    .slice(0, 40)) {
    const file = inspection.assembly.files.find(({ path }) => path === origin.path);
    expect(lines.text.slice(start, end)).toBe(
      file.source.text.slice(origin.span.start, origin.span.end),
    );
    if (/\s/.test(lines.text[start])) continue;
    const { path, span } = sourceAt(inspection, start);
    expect([path, span.start]).toEqual([origin.path, origin.span.start]);
    expect(
      promptRangesAt(inspection, file, span.start).spans.some(
        (each) => each.start <= start && start < each.end,
      ),
    ).toBe(true);
  }
}

export function expectEveryFigure(inspection) {
  const hovers = inspection.assembly.files.flatMap((file) =>
    [0, 0.5, 1].map((share) =>
      hoverAt(inspection, file, Math.floor(share * file.source?.text.length)),
    ),
  );
  expect(JSON.stringify([treeFor(inspection), reportOf(inspection), hovers])).not.toMatch(
    /NaN|undefined|Infinity/,
  );
}
