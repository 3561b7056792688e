import { encodingFault } from '../../base/files/encoding';
import type { SourceText } from '../../base/text/source';
import type { InputFile } from '../../model/assembly';
import { isBlank, lineEndOf, linesOf } from '../../base/text/lines';
import { blocksAt, outlineOf } from '../../base/syntax/markdown/outline';
import { contains, overlapsAny, subtract, trimSpan, type Span } from '../../base/text/spans';
import { insertion, type Excerpt, type TextEdit } from '../../model/fix';
import { labelOf, parentOf } from './labels';
import { definitionsFor, relinked, type Destination } from './links';
import { closerOf } from './markup';

/** An editor would save a garbled file as it shows it, and so lose the bytes that it cannot show. */
export const isMovable = ({ source, role }: InputFile): boolean =>
  role === 'instructions' && source !== undefined && !encodingFault(source);

export const importsFile = ({ file, units }: Pick<Excerpt, 'file' | 'units'>): boolean =>
  file.links?.some(({ span }) => overlapsAny(units, span)) ?? false;

/** A nested list item would turn into a code block at its old depth. */
function outdent(text: string): string {
  const indent = /^[ \t]+(?=(?:[-*+]|\d+[.)])\s)/.exec(text)?.[0];
  return indent ? text.replace(new RegExp(`^${indent}`, 'gm'), '') : text;
}

/** The text at the span, with those of the edits that lie in it. */
function textWith({ text }: SourceText, span: Span, edits: readonly TextEdit[]): string {
  const inside = edits.filter((edit) => contains(span, edit.span));
  const before = inside.map(
    (edit, index) =>
      text.slice(inside[index - 1]?.span.end ?? span.start, edit.span.start) + edit.text,
  );
  return before.join('') + text.slice(inside.at(-1)?.span.end ?? span.start, span.end);
}

/** Rows are no table without the two lines that head it. */
function tableHeadOf(source: SourceText, unit: Span): Span[] {
  const [block] = blocksAt(outlineOf(source), unit.start);
  if (block?.kind !== 'table' || block.start === unit.start) return [];
  const lines = linesOf(source);
  return [{ start: block.start, end: lines.startOf(lines.lineAt(block.start) + 2) }];
}

/**
 * The text for its new place, under headings that say what it belongs to, and with links that work
 * from `to`. It ends in a line end. `lastLabel` is the heading that it will follow.
 */
export function labelled(
  excerpt: Excerpt,
  lineEnd: string,
  to?: Destination,
  lastLabel = '',
): string {
  const { file, source, units } = excerpt;
  const isOwnFile = to?.path === file.path;
  const links = to ? relinked(excerpt, to, { path: file.path, source }, () => to.path) : [];
  const paragraphs: string[] = [];
  let isUnderOwnHeading = false;
  for (const unit of units.flatMap((each) => partsByLevel(source, each))) {
    const label = labelOf(excerpt, unit, isOwnFile);
    const spans = [...tableHeadOf(source, unit), unit];
    const text = outdent(spans.map((span) => textWith(source, span, links)).join(''));
    const isAstray = isUnderOwnHeading && !text.startsWith('#');
    if (label && (label !== lastLabel || isAstray)) paragraphs.push(label);
    [lastLabel, isUnderOwnHeading] = [label, /^#+ /m.test(text)];
    const closer = isAtEnd(source, unit) && closerOf(source);
    paragraphs.push(text.replace(/\r?\n$/, '') + (closer ? `\n${closer}` : ''));
  }
  const definitions = isOwnFile ? [] : definitionsFor(source, units);
  paragraphs.push(...definitions.map((span) => textWith(source, span, links)));
  return `${paragraphs.join('\n\n')}\n`.replace(/\r?\n/g, lineEnd);
}

const isAtEnd = ({ text }: SourceText, unit: Span): boolean => unit.end >= text.trimEnd().length;

/** Splits a run of lines where it leaves the item or section that it starts in, and so its label. */
function partsByLevel(source: SourceText, unit: Span): Span[] {
  const outline = outlineOf(source);
  const item = blocksAt(outline, unit.start).findLast(
    ({ kind, start }) => kind === 'item' && start < unit.start,
  );
  const end = (item ?? parentOf(source, unit))?.end ?? unit.end;
  if (end >= unit.end) return [unit];
  const whole = (span: Span): Span => linesOf(source).around(trimSpan(source.text, span));
  return [
    whole({ start: unit.start, end }),
    ...partsByLevel(source, whole({ start: end, end: unit.end })),
  ];
}

/** What to put between a file's text and text added to it: a blank line, outside any open fence. */
export function gapAfter(source: SourceText, lineEnd: string): string {
  const { text } = source;
  const ending = text === '' || text.endsWith('\n') ? '' : lineEnd;
  if (isBlank(text)) return ending;
  const closer = closerOf(source);
  if (closer) return ending + closer + lineEnd + lineEnd;
  const present = text.slice(text.trimEnd().length).split('\n').length - 1;
  return lineEnd.repeat(Math.max(ending ? 1 : 0, 2 - present));
}

/**
 * The edits to the file that the text leaves. Links follow the headings that move, and a definition
 * that is still used stays. `pointer` takes the place of the first unit.
 */
export function departure(excerpt: Excerpt, to?: Destination, pointer?: string): TextEdit[] {
  const { file, source, units } = excerpt;
  const lineEnd = lineEndOf(source.text);
  const rest = subtract([{ start: 0, end: source.text.length }], units);
  const links = to ? relinked(excerpt, to, { path: file.path, source }) : [];
  const used = to?.path === file.path ? [] : definitionsFor(source, rest);
  // A line among the rows would end their table.
  const [table] = units[0] && pointer !== undefined ? tableHeadOf(source, units[0]) : [];
  const above = table ? [insertion(table.start, `${pointer}${lineEnd}${lineEnd}`)] : [];
  const removals = units.map((unit, index) => {
    const kept = used
      .filter((span) => contains(unit, span))
      .map((span) => textWith(source, span, links));
    if (index === 0 && pointer !== undefined && !table) kept.unshift(pointer);
    if (kept.length === 0) return removal(source, unit);
    // A definition cannot follow straight on other text.
    const lead = kept[0] === pointer ? '' : lineEnd;
    return { span: unit, text: lead + kept.join(lineEnd + lineEnd) + lineEnd };
  });
  return inOrder([...above, ...removals, ...links.filter(({ span }) => !overlapsAny(units, span))]);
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
