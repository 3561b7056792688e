import type { SourceText } from '../../base/text/source';
import { linesOf } from '../../base/text/lines';
import { outlineOf, type Heading } from '../../base/syntax/markdown/outline';
import { memoize } from '../../base/memoize';
import { textAt, type Span } from '../../base/text/spans';
import { hasDate, keyOfTitle, startsWithDate } from './line-keys';

/** A heading with its own text, or a run of dated entries. The parts of a file do not nest. */
export interface FilePart extends Span {
  /** Empty for the text before the first heading. */
  readonly title: string;
  /** What stays of the title while its dates and numbers change. */
  readonly key: string;
  /** Where what can leave the file starts: after a heading that other parts stand under. */
  readonly movableFrom: number;
  readonly isLog: boolean;
  /** For telling whether it changed. */
  readonly text: string;
}

const LOG_TITLE = 'Dated entries';

function areEntries(a: Heading, b: Heading): boolean {
  const titles = [a.title, b.title];
  const areAlike = keyOfTitle(a.title) === keyOfTitle(b.title) || titles.every(startsWithDate);
  return a.level === b.level && titles.every(hasDate) && areAlike;
}

/** The end of the run of dated entries that starts at that heading, if one does. */
function endOfLog(headings: readonly Heading[], index: number): number | undefined {
  const first = headings[index];
  if (!first || !hasDate(first.title)) return undefined;
  let last = first;
  for (let next = headings[++index]; next; next = headings[++index]) {
    if (next.start < last.end) continue;
    if (!areEntries(first, next)) break;
    last = next;
  }
  return last !== first || startsWithDate(first.title) ? last.end : undefined;
}

/** Line ends and blank edges are no change of wording. */
export const comparable = (text: string): string => text.replaceAll('\r\n', '\n').trim();

function partAt(
  headings: readonly Heading[],
  index: number,
  length: number,
): Omit<FilePart, 'key' | 'text'> {
  const { title, level, start, bodyStart, end } = headings[index] as Heading;
  const ownEnd = headings[index + 1]?.start ?? length;
  const plain = { title, start, end: ownEnd, movableFrom: bodyStart, isLog: false };
  if (index === 0 && level === 1 && end === length) return plain;

  const whole = { ...plain, end, movableFrom: start };
  const logEnd = endOfLog(headings, index);
  if (logEnd) return { ...whole, title: LOG_TITLE, end: logEnd, isLog: true };
  if (ownEnd < end && endOfLog(headings, index + 1) === end) return { ...whole, isLog: true };
  // A heading that is dated anew cannot move without all that stands under it.
  return ownEnd === end || hasDate(title) ? whole : plain;
}

export const partsOf = memoize((source: SourceText): FilePart[] => {
  const { text } = source;
  const { headings, segments } = outlineOf(source);
  const start = linesOf(source).startOf(0);
  const [first] = text.startsWith('---', start) ? (segments[0]?.blocks() ?? []) : [];
  const movableFrom = first?.kind === 'front-matter' ? first.end : start;
  let covered = headings[0]?.start ?? text.length;
  const parts = [{ title: '', start, end: covered, movableFrom, isLog: false }];
  for (const [index, heading] of headings.entries()) {
    if (heading.start < covered) continue;
    const part = partAt(headings, index, text.length);
    parts.push(part);
    covered = part.end;
  }
  return parts
    .map((part) => ({
      ...part,
      key: keyOfTitle(part.title),
      text: comparable(textAt(text, part)),
    }))
    .filter((part) => part.text !== '');
});
