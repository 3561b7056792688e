// OpenHands is written in Python, whose idea of white space, lines and order is not JavaScript's.
import type { SourceText } from '../../base/text/source';
import { measure } from '../../base/text/measure';
import { matchSpans, textAt, type Span } from '../../base/text/spans';
import { fromSource, slice, textOf, type Piece, type Traced } from '../../base/text/traced';

/* eslint-disable no-control-regex -- Python counts these control characters. */
const SPACE = /[^\S\uFEFF]|[\x1c-\x1f\x85]/;
const LINE_BREAK = /\r\n|[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/g;
/* eslint-enable no-control-regex */

export const codePoints = (text: string): number => measure(text, 'code points');

export const wholeOf = ({ text }: Pick<SourceText, 'text'>): Span => ({
  start: 0,
  end: text.length,
});

/** Unlike `trim`, it keeps a byte order mark. */
export function stripSpan(text: string, { start, end } = wholeOf({ text })): Span {
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (start < end && SPACE.test(text.charAt(end - 1))) end--;
  return { start, end };
}

export const strip = (text: string): string => textAt(text, stripSpan(text));

export function stripTraced(traced: Traced): Traced {
  const { start, end } = stripSpan(textOf(traced));
  return slice(traced, start, end);
}

/** The lines in the span, without their line ends. */
export function splitLines(text: string, span: Span): Span[] {
  const breaks = matchSpans(textAt(text, span), LINE_BREAK);
  return [...breaks, undefined].map((lineEnd, index) => ({
    start: span.start + (breaks[index - 1]?.end ?? 0),
    end: lineEnd ? span.start + lineEnd.start : span.end,
  }));
}

/** Rewrites what the pattern matches within each piece, keeping track of where it came from. */
export function rewrite(traced: Traced, pattern: RegExp, to: (found: string) => string): Traced {
  return traced.flatMap((piece): Traced => {
    if (piece.kind !== 'source') return [{ ...piece, text: piece.text.replace(pattern, to) }];
    const pieces: Piece[] = [];
    let kept = 0;
    for (const { 0: found, index } of piece.text.matchAll(pattern)) {
      const start = piece.start + index;
      const text = to(found);
      pieces.push(...slice([piece], kept, index));
      if (text) pieces.push({ kind: 'derived', text, from: { start, end: start + found.length } });
      kept = index + found.length;
    }
    return [...pieces, ...slice([piece], kept)];
  });
}

/** Part of a file as text mode reads it: every line ends in "\n". */
export function readSpan(source: SourceText, span = wholeOf(source)): Traced {
  const withoutCrlf = rewrite(fromSource(source.text, span), /\r(?=\n)/g, () => '');
  return rewrite(withoutCrlf, /\r/g, () => '\n');
}
