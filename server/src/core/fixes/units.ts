import type { SourceText } from '../host';
import { isBlank, linesOf, type Lines } from '../text/lines';
import { blocksAt, headingAt, outlineOf } from '../text/markdown';
import type { Block, Heading, Outline } from '../text/markdown';
import { merge, subtract, textAt, trimSpan, type Span } from '../text/spans';
import { isOnlyStamp } from '../volatility';

const SHORTEST_WRAPPED_LINE = 40;

/** Whether `next` carries on the sentence of `line`, as in hard-wrapped prose. */
function runsOn(line: string, next: string): boolean {
  if (/[,，、]\s*$/.test(line)) return true;
  const breaksOff = line.length >= SHORTEST_WRAPPED_LINE && /\p{Ll}[ \t]*$/u.test(line);
  return breaksOff && /^[\s>]*\p{Ll}(?![^:：=]{0,30}[:：=]\s)/u.test(next);
}

function isWrapped(lines: Lines, paragraph: Block, line: number): boolean {
  const joins = (first: number): boolean =>
    lines.startOf(first) >= paragraph.start &&
    lines.startOf(first + 1) < paragraph.end &&
    runsOn(lines.textOf(first), lines.textOf(first + 1));
  return (line > 0 && joins(line - 1)) || joins(line);
}

/** Markdown counts an unindented line straight after an item as part of it. Its writer rarely does. */
function withoutStragglers(lines: Lines, item: Block): Span {
  for (let line = lines.lineAt(item.start) + 1; lines.startOf(line) < item.end; line++) {
    const text = lines.textOf(line);
    const isStraggler = /^[^\s>]/.test(text) && !runsOn(lines.textOf(line - 1), text);
    if (isStraggler) return { start: item.start, end: lines.startOf(line) };
  }
  return item;
}

export const isFileTitle = ({ headings }: Outline, heading: Heading): boolean =>
  heading === headings[0] && heading.level === 1 && heading.end === headings.at(-1)?.end;

/** The innermost section at the offset. Of the file's title, only the text straight under it. */
export function sectionAt(source: SourceText, offset: number): Heading | undefined {
  const outline = outlineOf(source);
  const heading = headingAt(outline, offset);
  if (!heading || !isFileTitle(outline, heading)) return heading;
  return { ...heading, start: heading.bodyStart, end: outline.headings[1]?.start ?? heading.end };
}

/** A heading takes its section along, unless it is the whole file's title, or only a stamp. */
function underHeading(outline: Outline, line: Block): Span {
  const heading = headingAt(outline, line.start);
  if (heading?.start !== line.start || isOnlyStamp(heading.title)) return line;
  return isFileTitle(outline, heading) ? line : heading;
}

/** The smallest piece around the offset that makes sense on its own. */
function unitAt(source: SourceText, offset: number): Span {
  const lines = linesOf(source);
  const outline = outlineOf(source);
  const blocks = blocksAt(outline, offset);
  const item = blocks.findLast(({ kind }) => kind === 'item');
  const listed = item && withoutStragglers(lines, item);
  if (listed && offset < listed.end) return listed;
  const block = blocks.at(-1);
  const line = lines.around({ start: offset, end: offset });
  if (!block || item) return line;
  if (block.kind === 'heading') return underHeading(outline, block);
  return block.kind !== 'paragraph' || isWrapped(lines, block, lines.lineAt(offset)) ? block : line;
}

/** Joins runs that only blank lines part, and leaves out blank edges and every boundary line. */
export function tidyUnits(
  source: SourceText,
  spans: readonly Span[],
  marker: string | undefined,
): Span[] {
  const { text } = source;
  const lines = linesOf(source);
  const merged = merge(spans);
  const gaps = merged
    .slice(1)
    .map(({ start }, index) => ({ start: (merged[index] as Span).end, end: start }))
    .filter((gap) => isBlank(textAt(text, gap)));
  return subtract([...merged, ...gaps], boundaryLines(source, marker))
    .filter((span) => !isBlank(textAt(text, span)))
    .map((span) => lines.around(trimSpan(text, span)));
}

/** The lines that hold the boundary and nothing else, line ends included. */
export function boundaryLines(source: SourceText, marker: string | undefined): Span[] {
  const lines = linesOf(source);
  const found: Span[] = [];
  if (marker === undefined) return found;
  for (let at = source.text.indexOf(marker); at !== -1; at = source.text.indexOf(marker, at + 1)) {
    if (lines.textOf(lines.lineAt(at)) === marker) found.push(lines.around({ start: at, end: at }));
  }
  return found;
}

/** The whole units that the spans touch: lines, list items, tables, paragraphs or sections. */
export function unitsOf(
  source: SourceText,
  spans: readonly Span[],
  marker: string | undefined,
): Span[] {
  const lines = linesOf(source);
  const units: Span[] = [];
  for (const span of spans) {
    let { start: offset } = lines.around(span);
    while (offset < span.end) {
      const line = lines.around({ start: offset, end: offset });
      const isEmpty = isBlank(textAt(source.text, line));
      const unit = isEmpty ? line : unitAt(source, offset);
      if (!isEmpty) units.push(unit);
      offset = Math.max(unit.end, line.end);
    }
  }
  return tidyUnits(source, units, marker);
}
