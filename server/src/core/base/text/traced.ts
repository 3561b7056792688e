import { merge, subtract, type Span } from './spans';

export type Piece = {
  readonly text: string;
  /** Set when it belongs to a file that its section's own file imports. */
  readonly path?: string;
} & (
  | /** Verbatim, so its offsets map one to one onto the file's. */
    { readonly kind: 'source'; readonly start: number }
    /** Rewritten from part of the file, as a parsed and escaped value is. */
  | { readonly kind: 'derived'; readonly from: Span }
  /** Added by the harness: a marker, a tag or a separator. */
  | { readonly kind: 'generated' }
);

/** Text that knows where in its file each character came from. */
export type Traced = readonly Piece[];

export const fromSource = (text: string, { start, end }: Span): Traced =>
  start < end ? [{ kind: 'source', text: text.slice(start, end), start }] : [];

export const generated = (text: string): Traced => (text ? [{ kind: 'generated', text }] : []);

/** For putting one file's text inside another's. */
export const importedFrom = (path: string, traced: Traced): Traced =>
  traced.map((piece) => (piece.path === undefined ? { ...piece, path } : piece));

export const textOf = (traced: Traced): string => traced.map((piece) => piece.text).join('');

export const sizeOf = (traced: Traced): number =>
  traced.reduce((sum, piece) => sum + piece.text.length, 0);

export const join = (parts: readonly Traced[], separator: string): Traced =>
  parts.flatMap((part, index) => (index === 0 ? part : [...generated(separator), ...part]));

function slicePiece(piece: Piece, start: number, end: number): Piece {
  const text = piece.text.slice(start, end);
  return piece.kind === 'source'
    ? { ...piece, text, start: piece.start + start }
    : { ...piece, text };
}

/** The parts that lie under the given spans of the traced text itself. */
export function select(traced: Traced, spans: readonly Span[]): Traced {
  const wanted = merge(spans);
  const selected: Piece[] = [];
  let offset = 0;
  let next = 0;
  for (const piece of traced) {
    const end = offset + piece.text.length;
    for (let span = wanted[next]; span && span.start < end; span = wanted[++next]) {
      selected.push(slicePiece(piece, Math.max(0, span.start - offset), span.end - offset));
      if (span.end > end) break;
    }
    offset = end;
  }
  return selected;
}

export const slice = (traced: Traced, start: number, end = Infinity): Traced =>
  select(traced, [{ start, end }]);

export const remove = (traced: Traced, spans: readonly Span[]): Traced =>
  spans.length === 0 ? traced : select(traced, subtract([{ start: 0, end: Infinity }], spans));

/** The parts of its own file that the text was made from, or those of one that it imports. */
export const sourceSpans = (traced: Traced, importedPath?: string): Span[] =>
  spansOfPieces(traced.filter(({ path }) => path === importedPath));

/** Like `sourceSpans`, for pieces that are known to be of one file. */
export function spansOfPieces(traced: Traced): Span[] {
  const spans: Span[] = [];
  for (const piece of traced) {
    if (piece.kind === 'derived') spans.push(piece.from);
    else if (piece.kind === 'source') {
      spans.push({ start: piece.start, end: piece.start + piece.text.length });
    }
  }
  return merge(spans);
}
