import type { SourceText } from '../../base/text/source';
import { isBlank, linesOf, type Lines } from '../../base/text/lines';
import {
  blocksAt,
  headingAt,
  outlineOf,
  type Block,
  type Heading,
  type Outline,
} from '../../base/syntax/markdown/outline';
import {
  indexAfter,
  merge,
  overlaps,
  subtract,
  textAt,
  trimSpan,
  type Span,
} from '../../base/text/spans';
import { isOnlyStamp } from '../volatility';
import { formOf } from '../volatility/forms';
import { dateOf } from './dates';
import { commentsOf } from './markup';
import { isOrder } from './rule-lines';
import { memoize } from '../../base/memoize';

const SHORTEST_WRAPPED_LINE = 40;
/** A paragraph of more lines than this is a list without bullets, if they are whole sentences. */
const LONGEST_PARAGRAPH = 12;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|Mrs?|Dr))[.!?。！？।؟][)"'”」*_]*\s*$/;
const FIELD = /^[^\s:：][^:：.!?]{0,40}(?::[*_]* |：)\s*\S/;
const LEAD_IN = /[:：][*_\s]*$|^(\*\*|__).+\1\s*$/;

/** Whether `next` carries on the sentence of `line`, as in hard-wrapped prose. */
function runsOn(line: string, next: string): boolean {
  if (/[,，、]\s*$/.test(line)) return true;
  const breaksOff = line.length >= SHORTEST_WRAPPED_LINE && /\p{Ll}[ \t]*$/u.test(line);
  return breaksOff && /^[\s>]*\p{Ll}(?![^:：=]{0,30}[:：=]\s)/u.test(next);
}

function linesIn(lines: Lines, block: Span): Span[] {
  const first = lines.lineAt(block.start);
  return Array.from({ length: lines.lineAt(block.end - 1) - first + 1 }, (_, index) => ({
    start: lines.startOf(first + index),
    end: lines.startOf(first + index + 1),
  }));
}

/** A paragraph's lines, joined wherever a sentence may run from one into the next. */
export function statementsIn(source: SourceText, paragraph: Span): Span[] {
  const statements: Span[] = [];
  let previous = '';
  for (const line of linesIn(linesOf(source), paragraph)) {
    const text = textAt(source.text, line).trimEnd();
    const isOwnLine = [previous, text].every((each) => FIELD.test(each) || dateOf(each));
    const isNew =
      SENTENCE_END.test(previous) ||
      /^[|•]/.test(text) ||
      ((isOwnLine || isStamp(previous) || isStamp(text)) && !runsOn(previous, text));
    const start = isNew ? undefined : statements.pop()?.start;
    statements.push({ start: start ?? line.start, end: line.end });
    previous = text;
  }
  return statements;
}

const isStamp = (line: string): boolean => formOf(line.trim())?.confidence === 'certain';

/** The parts of a paragraph that may move without the rest. Mostly that is all of it. */
const partsOf = memoize((source: SourceText) =>
  memoize((paragraph: Block): Span[] => {
    const { blocks } = outlineOf(source);
    const textsOf = (block: Span): string[] => textAt(source.text, block).trim().split('\n');
    const texts = textsOf(paragraph);
    const statements = statementsIn(source, paragraph);
    if (texts.length > LONGEST_PARAGRAPH || texts.every(isStamp)) return statements;
    const index = indexAfter(blocks, paragraph.start);
    const neighbours = [blocks[index - 1], blocks[index + 1]].filter(
      (block): block is Block => block !== undefined && block.kind !== 'heading',
    );
    const isFields = (block: Span): boolean =>
      textsOf(block).every((text) => FIELD.test(text) || isStamp(text));
    const isPlain = texts.every(
      (text) => isStamp(text) || FIELD.test(text) || SENTENCE_END.test(text),
    );
    // The heading then says whose a stamp is, which it does not for one record among several.
    const isOfSection = isFields(paragraph)
      ? !neighbours.some((block) => block.kind === 'paragraph' && isFields(block))
      : isPlain && neighbours.length === 0 && texts.some(isStamp);
    if (isOfSection) return statements;
    const [first, second] = statements;
    const opensWithStamp = first && second && isStamp(texts[0] ?? '') && neighbours.length === 0;
    return opensWithStamp ? [first, { start: second.start, end: paragraph.end }] : [paragraph];
  }),
);

export const isLeadIn = ({ text }: SourceText, block: Block | undefined): block is Block =>
  block?.kind === 'paragraph' && LEAD_IN.test(textAt(text, block).trim());

/** For each item of a list that a line such as "Open tasks:" introduces: that line and the list. */
const leadIns = memoize((source: SourceText) => {
  const found = new Map<Block, { start: number; end: number }>();
  for (const [index, block] of outlineOf(source).blocks.entries()) {
    const previous = outlineOf(source).blocks[index - 1];
    if (block.kind !== 'item' || !previous) continue;
    const list = isLeadIn(source, previous)
      ? { start: previous.start, end: 0 }
      : found.get(previous);
    if (list) found.set(block, Object.assign(list, { end: block.end }));
  }
  return found;
});

/** From the line that introduces the item's list to the end of that list. */
export const leadInOf = (source: SourceText, item: Block): Span | undefined =>
  leadIns(source).get(item);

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

/** The smallest piece around the offset that makes sense on its own, or under a label. */
function unitAt(source: SourceText, offset: number): Span {
  const lines = linesOf(source);
  const outline = outlineOf(source);
  const blocks = blocksAt(outline, offset);
  const [block] = blocks;
  const line = lines.around({ start: offset, end: offset });
  if (!block) return line;
  if (block.kind === 'heading') return underHeading(outline, block);
  const firstLine = ({ start }: Span): string => lines.textOf(lines.lineAt(start));
  const heading = headingAt(outline, offset);
  const isEntry =
    heading && !isFileTitle(outline, heading) && dateOf(firstLine(heading))?.isOpening;
  if (isEntry) return heading;
  if (block.kind === 'paragraph') {
    const parts = partsOf(source)(block);
    return parts[indexAfter(parts, offset)] ?? block;
  }
  if (block.kind !== 'item') return block;
  const items = blocks.filter(({ kind }) => kind === 'item');
  const own = withoutStragglers(lines, items.at(-1) ?? block);
  if (offset >= own.end) {
    const parts = statementsIn(source, { start: own.end, end: (items.at(-1) ?? block).end });
    return parts[indexAfter(parts, offset)] ?? line;
  }
  // A dated entry or a rule is not whole without all that is listed under it.
  const whole = [leadInOf(source, block), ...items.slice(0, -1)].find(
    (span) => span && (dateOf(firstLine(span))?.isOpening || isOrder(firstLine(span))),
  );
  return whole ?? own;
}

/** Widens the span so that it neither starts nor ends inside a comment. */
function withWholeComments(source: SourceText, span: Span): Span {
  const comments = commentsOf(source);
  const across = (offset: number): Span | undefined => {
    const comment = comments[indexAfter(comments, offset)];
    return comment && overlaps(comment, { start: offset, end: offset }) ? comment : undefined;
  };
  let { start, end } = span;
  for (let open; (open = across(start));)
    start = Math.min(open.start, unitAt(source, open.start).start);
  for (let open; (open = across(end));) end = Math.max(open.end, unitAt(source, open.end - 1).end);
  return { start, end };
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
      const unit = isEmpty ? line : withWholeComments(source, unitAt(source, offset));
      if (!isEmpty) units.push(unit);
      offset = Math.max(unit.end, line.end);
    }
  }
  return tidyUnits(source, units, marker);
}
