import type { SourceText } from '../host';
import { linesOf, type Lines } from '../text/lines';
import { outlineOf, type Block, type BlockKind, type Heading } from '../text/markdown';
import { remember, rememberText } from '../text/remember';
import { contains, trimSpan, type Span } from '../text/spans';
import { signalOf, type LineKind, type Signal } from './line-signals';
import { hasChangingPlaceholder } from './placeholders';
import {
  entryKind,
  introducesSample,
  isInstruction,
  isLogTitle,
  isSettledTitle,
  isStatusTitle,
  tableKind,
} from './section-signals';
import { DATE, plainText, shapeOf } from './shape';

export type VolatileKind = LineKind | 'placeholder' | 'log';

export interface VolatileText {
  readonly kind: VolatileKind;
  /** One line: the flagged one, or the first of `unit`. */
  readonly span: Span;
  /** The log, section or table that changes as a whole. */
  readonly unit?: Span;
}

/** Stamps and entries show in a line's first words; the rest of a long one is prose. */
const LONGEST_LINE = 300;
const LINES_REMEMBERED = 50_000;

interface Reading {
  readonly shape: string;
  readonly signal?: Signal;
  readonly hasPlaceholder: boolean;
  readonly entry?: 'sure' | 'dated';
}

interface Line extends Reading {
  readonly span: Span;
  readonly block: Block;
}

/** A heading with the lines before the next one. The first part of a file may have no heading. */
interface Part {
  readonly heading?: Heading;
  readonly title?: Line;
  readonly lines: Line[];
}

const read = rememberText(LINES_REMEMBERED, (text): Reading => {
  const shape = shapeOf(plainText(text.slice(0, LONGEST_LINE)));
  const cells = shape.replace(/^\| ?| ?\|$/g, '');
  const signal = signalOf(cells);
  return {
    shape,
    signal: text.length <= LONGEST_LINE || signal?.isCertain ? signal : undefined,
    hasPlaceholder: hasChangingPlaceholder(text.slice(0, 10 * LONGEST_LINE)),
    entry: entryKind(shape),
  };
});

const leavesOf = (blocks: readonly Block[], parent?: BlockKind): Block[] =>
  blocks.flatMap((block) =>
    block.children.length > 0
      ? leavesOf(block.children, block.kind)
      : [
          parent === 'item' && block.kind === 'paragraph'
            ? { ...block, kind: 'item' as const }
            : block,
        ],
  );

function partsOf(source: SourceText): Part[] {
  const { blocks, headings } = outlineOf(source);
  const lines = linesOf(source);
  const parts: Part[] = [{ lines: [] }];
  let nextHeading = 0;
  for (const block of leavesOf(blocks)) {
    if (block.kind === 'code' || block.kind === 'rule') continue;
    for (let index = lines.lineAt(block.start); lines.startOf(index) < block.end; index++) {
      const line = { ...read(lines.textOf(index)), span: lines.content(index), block };
      const heading = headings[nextHeading];
      if (heading?.start === line.span.start) {
        parts.push({ heading, title: line, lines: [] });
        nextHeading++;
      } else if (line.shape) parts.at(-1)?.lines.push(line);
    }
  }
  return parts;
}

function wholeOf(kind: VolatileKind, lines: Lines, unit: Span): VolatileText {
  return { kind, span: lines.content(lines.lineAt(unit.start)), unit };
}

/** The part as one log or status, if it is one. */
function unitOf({
  heading,
  title,
  lines,
}: Part): { kind: 'log' | 'status'; unit: Span } | undefined {
  const name = title?.shape ?? lines.find(({ shape }) => shape.endsWith(':'))?.shape ?? '';
  const entries = lines.filter(({ entry }) => entry);
  const [first, last] = [entries[0], entries.at(-1)];
  const ownText = heading && {
    start: heading.start,
    end: lines.at(-1)?.block.end ?? heading.bodyStart,
  };
  const isLog = isLogTitle(name)
    ? entries.length >= 2 || (name.includes(DATE) && lines.length > 0)
    : entries.filter(({ entry }) => entry === 'sure').length >= 2 && !isSettledTitle(name);
  if (isLog && !introducesSample(name)) {
    const isMostOfIt = isLogTitle(name) || 2 * entries.length >= lines.length;
    const unit =
      (isMostOfIt && ownText) ||
      (first && last && { start: first.span.start, end: last.block.end });
    return unit && { kind: 'log', unit };
  }
  const reports = lines.filter(({ shape }) => !isInstruction(shape));
  const isStatus = ownText && isStatusTitle(name) && 2 * reports.length > lines.length;
  return isStatus ? { kind: 'status', unit: ownText } : undefined;
}

/** Runs of sibling sections headed by dates, as a diary has. */
function datedRuns(parts: readonly Part[]): Span[] {
  const runs: { start: number; end: number; count: number; least: number }[] = [];
  const parents: Part[] = [];
  for (const part of parts) {
    const { heading, title } = part;
    if (!heading || !title) continue;
    while ((parents.at(-1)?.heading?.level ?? 0) >= heading.level) parents.pop();
    const parent = parents.at(-1);
    parents.push(part);
    const parentName = parent?.title?.shape ?? '';
    if (!title.entry || !/[Ⓓ\d]/.test(title.shape) || isSettledTitle(parentName)) continue;
    const last = runs.at(-1);
    if (last?.end === heading.start) {
      last.end = heading.end;
      last.count++;
    } else if (!last || last.end < heading.start) {
      const isBare = title.entry === 'sure' || !/\p{L}{3}/u.test(title.shape);
      const least = isLogTitle(parentName)
        ? 1
        : isBare
          ? 2
          : title.shape.includes(DATE)
            ? 3
            : Infinity;
      runs.push({ start: heading.start, end: heading.end, count: 1, least });
    }
  }
  return runs
    .filter(({ count, least }) => count >= least)
    .map(({ start, end }) => ({ start, end }));
}

function findVolatileText(source: SourceText): VolatileText[] {
  const all = linesOf(source);
  const parts = partsOf(source);
  const diaries = datedRuns(parts);
  const found = diaries.map((unit) => wholeOf('log', all, unit));

  for (const part of parts) {
    const { title, lines } = part;
    const diary = title && diaries.find((run) => contains(run, title.span));
    const own = diary ? undefined : unitOf(part);
    if (own) found.push(wholeOf(own.kind, all, own.unit));
    const covered = diary ?? own?.unit;

    const tables = new Map<Block, Span>();
    for (const block of new Set(lines.map((line) => line.block))) {
      if (block.kind !== 'table' || (covered && contains(covered, block))) continue;
      const kind = tableKind(
        lines.filter((line) => line.block === block).map(({ shape }) => shape),
      );
      if (!kind) continue;
      tables.set(block, block);
      found.push(wholeOf(kind, all, { start: block.start, end: block.end }));
    }

    const isSampleSection = title !== undefined && introducesSample(title.shape);
    let followsSampleLead = false;
    for (const line of title ? [title, ...lines] : lines) {
      const { signal, block, span, shape } = line;
      const isCovered = tables.has(block) || (covered !== undefined && contains(covered, span));
      const isDoubtful = isCovered || isSampleSection || followsSampleLead;
      if (shape.endsWith(':')) followsSampleLead = introducesSample(shape);
      // A date alone as a heading or in a list names something, and a log's entries are one finding.
      const isJustADate =
        line.entry &&
        (isCovered || (!signal?.isCertain && block.kind !== 'paragraph' && shape.length < 4));
      const kind =
        line.hasPlaceholder && !isDoubtful
          ? 'placeholder'
          : signal && !isJustADate && (signal.isCertain || !isDoubtful)
            ? signal.kind
            : undefined;
      if (kind) found.push({ kind, span: trimSpan(source.text, span) });
    }
  }
  return found.sort((a, b) => a.span.start - b.span.start);
}

/** Text that looks rewritten often or filled per request. It favours a miss over a false alarm. */
export const volatileTextIn = remember(findVolatileText);
