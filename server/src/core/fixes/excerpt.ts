import { encodingFault } from '../files/encoding';
import type { SourceText } from '../host';
import type { InputFile } from '../model';
import { redact } from '../secrets';
import { isBlank, linesOf } from '../text/lines';
import { outlineOf, type Heading } from '../text/markdown';
import { textAt, type Span } from '../text/spans';
import { abbreviate } from '../text/wording';
import type { TextEdit } from './fix';

/** Whole lines of one file that are to move together. */
export interface Excerpt {
  readonly file: InputFile;
  readonly source: SourceText;
  /** In file order. */
  readonly units: readonly Span[];
}

/** An editor would save a garbled file as it shows it, and so lose the bytes that it cannot show. */
export const isMovable = ({ source, role }: InputFile): boolean =>
  role === 'instructions' && source !== undefined && !encodingFault(source);

/** The heading that the unit stands under, and that stays behind. */
export const parentOf = (source: SourceText, unit: Span): Heading | undefined =>
  outlineOf(source).headings.findLast(({ start, end }) => start < unit.start && unit.start < end);

/** A nested list item would turn into a code block at its old depth. */
function outdent(text: string): string {
  const indent = /^[ \t]+(?=(?:[-*+]|\d+[.)])\s)/.exec(text)?.[0];
  return indent ? text.replace(new RegExp(`^${indent}`, 'gm'), '') : text;
}

/**
 * The text for its new place, under headings that say where it came from. It ends in a line end.
 * `lastLabel` is the heading that it will follow, which need not be repeated.
 */
export function labelled(
  { file, source, units }: Excerpt,
  lineEnd: string,
  lastLabel = '',
): string {
  const paragraphs: string[] = [];
  for (const unit of units) {
    const title = parentOf(source, unit)?.title;
    const label = `## From ${file.title}${title ? ` › ${abbreviate(redact(title), 60)}` : ''}`;
    if (label !== lastLabel) paragraphs.push(label);
    lastLabel = label;
    paragraphs.push(outdent(textAt(source.text, unit)).replace(/\r?\n$/, ''));
  }
  return `${paragraphs.join('\n\n')}\n`.replace(/\r?\n/g, lineEnd);
}

/** Deletes whole lines, and with them the blank lines that would then be doubled or left last. */
export function removal(source: SourceText, unit: Span): TextEdit {
  const lines = linesOf(source);
  const isEmpty = (line: number): boolean => isBlank(lines.textOf(line));
  let first = lines.lineAt(unit.start);
  let next = lines.lineAt(unit.end - 1) + 1;
  if (first === 0 || isEmpty(first - 1)) {
    while (next < lines.count && isEmpty(next)) next++;
  }
  if (next >= lines.count) {
    while (first > 0 && isEmpty(first - 1)) first--;
  }
  return { span: { start: lines.startOf(first), end: lines.startOf(next) }, text: '' };
}

/** Removals can claim the same blank lines, and edits may not overlap. */
export const inOrder = (edits: readonly TextEdit[]): TextEdit[] =>
  edits
    .toSorted((a, b) => a.span.end - b.span.end || a.span.start - b.span.start)
    .map(({ span, text }, index, sorted) => ({
      span: { start: Math.max(span.start, sorted[index - 1]?.span.end ?? 0), end: span.end },
      text,
    }));
