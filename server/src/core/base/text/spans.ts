/** Half-open UTF-16 offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const FILE_START: Span = { start: 0, end: 0 };

export const lengthOf = (span: Span): number => span.end - span.start;

export const totalLength = (spans: readonly Span[]): number =>
  spans.reduce((sum, span) => sum + lengthOf(span), 0);

export const textAt = (text: string, span: Span): string => text.slice(span.start, span.end);

export const shifted = ({ start, end }: Span, by: number): Span => ({
  start: start + by,
  end: end + by,
});

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Like `overlaps`, but a cursor at either edge counts. */
export const touches = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end;

export const contains = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export const spanOfMatch = (match: RegExpExecArray): Span => ({
  start: match.index,
  end: match.index + match[0].length,
});

export const matchSpans = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), spanOfMatch);

/** The same offsets as sorted spans that are neither empty nor touching. */
export function merge(spans: readonly Span[]): Span[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (start < end) merged.push({ start, end });
  }
  return merged;
}

export function subtract(spans: readonly Span[], removed: readonly Span[]): Span[] {
  const holes = merge(removed);
  const rest: Span[] = [];
  let next = 0;
  for (const span of merge(spans)) {
    let start = span.start;
    for (let hole = holes[next]; hole && hole.start < span.end; hole = holes[++next]) {
      if (hole.start > start) rest.push({ start, end: hole.start });
      start = Math.max(start, hole.end);
      if (hole.end > span.end) break;
    }
    if (start < span.end) rest.push({ start, end: span.end });
  }
  return rest;
}

export const intersect = (a: readonly Span[], b: readonly Span[]): Span[] =>
  subtract(a, subtract(a, b));

/** The span without the white space at its edges. */
export function trimSpan(text: string, span: Span): Span {
  const inner = textAt(text, span);
  const start = span.end - inner.trimStart().length;
  return { start, end: start + inner.trim().length };
}

/** The index of the first span that ends after the offset, among spans in order. */
export function indexAfter(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle] as Span).end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** For spans in order that do not overlap each other. */
export const overlapsAny = (spans: readonly Span[], span: Span): boolean =>
  (spans[indexAfter(spans, span.start)]?.start ?? Infinity) < span.end;

/** Like `intersect` with one span, for spans that are already merged, and far quicker. */
export const clipTo = (merged: readonly Span[], { start, end }: Span): Span[] =>
  merged
    .slice(indexAfter(merged, start), indexAfter(merged, end) + 1)
    .map((span) => ({ start: Math.max(start, span.start), end: Math.min(end, span.end) }))
    .filter((span) => span.start < span.end);

export interface Location {
  readonly path: string;
  readonly span: Span;
}
