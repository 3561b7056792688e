import type { SourceText } from '../host';
import { isBlank, linesOf, type Lines } from '../text/lines';
import { blocksAt, headingAt, outlineOf, type Block, type Outline } from '../text/markdown';
import { merge, subtract, textAt, trimSpan, type Span } from '../text/spans';

/** Whether `next` carries on the sentence of `line`, as in hard-wrapped prose. */
const runsOn = (line: string, next: string): boolean =>
  !/[.!?:。！？]\W*$/.test(line) &&
  (/[,，、]\s*$/.test(line) || /^[\s>]*\p{Ll}(?![^:：=]{0,30}[:：=]\s)/u.test(next));

function inParagraph(lines: Lines, paragraph: Block, offset: number): Span {
  const line = lines.lineAt(offset);
  const own = lines.around({ start: offset, end: offset });
  const isWrapped =
    (own.start > paragraph.start && runsOn(lines.textOf(line - 1), lines.textOf(line))) ||
    (own.end < paragraph.end && runsOn(lines.textOf(line), lines.textOf(line + 1)));
  return isWrapped ? paragraph : own;
}

/** A heading takes its section along, unless it is the title of the whole file. */
function underHeading(outline: Outline, line: Block): Span {
  const heading = headingAt(outline, line.start);
  const isTitle = heading === outline.headings[0] && heading?.level === 1;
  const isAlone = heading?.end === outline.headings.at(-1)?.end;
  return heading?.start !== line.start || (isTitle && isAlone) ? line : heading;
}

/** The smallest piece around the offset that makes sense on its own. */
function unitAt(source: SourceText, offset: number): Span {
  const lines = linesOf(source);
  const outline = outlineOf(source);
  const blocks = blocksAt(outline, offset);
  const block = blocks.findLast(({ kind }) => kind === 'item') ?? blocks.at(-1);
  if (!block) return lines.around({ start: offset, end: offset });
  if (block.kind === 'heading') return underHeading(outline, block);
  return block.kind === 'paragraph' ? inParagraph(lines, block, offset) : block;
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
