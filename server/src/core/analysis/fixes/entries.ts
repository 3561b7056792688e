// Divides a file into the entries that may leave it one by one, and says which are least needed.

import { sum } from '../../base/sum';
import { outlineOf, type Block, type Heading } from '../../base/syntax/markdown/outline';
import { isBlank, linesOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import {
  contains,
  indexAfter,
  lengthOf,
  overlapsAny,
  textAt,
  type Span,
} from '../../base/text/spans';
import type { InputFile } from '../../model/assembly';
import { agesOf, dateOf, type EntryDate } from './dates';
import { nameOf, topicOf } from './labels';
import { commentsOf } from './markup';
import { ruleLinesOf } from './rule-lines';
import { isFileTitle, isLeadIn, leadInOf, statementsIn } from './units';

/** A section, a list item, a paragraph or a row, in whole lines. */
export interface MovableEntry extends Span {
  readonly topic: string;
  readonly date?: EntryDate;
  readonly isRule: boolean;
  /** What it is part of, outermost first. Each goes along when the last of its entries does. */
  readonly holders: readonly Span[];
}

/** A dated entry, a rule or a procedure is split only when it is this many times the usual size. */
const COHESION = 5;

export const isMemory = ({ scope, title }: InputFile): boolean =>
  scope === 'memory' || /(?:^|[\\/])memory\.md$/i.test(title);

/** Something to keep whole if it is small enough, and what it falls into otherwise. */
interface Part extends Span {
  readonly parts?: () => Part[];
  readonly isCohesive?: boolean;
  readonly heading?: Heading;
}

function partOfBlock(source: SourceText, block: Block): Part {
  const { start, end, kind, children } = block;
  const items = children.filter((child) => child.kind === 'item');
  if (kind === 'paragraph') return { start, end, parts: () => statementsIn(source, block) };
  if (kind === 'table') return { start, end, parts: () => statementsIn(source, block).slice(2) };
  if (kind !== 'item' || items.length === 0) return { start, end };
  return { start, end, parts: () => items.map((item) => partOfBlock(source, item)) };
}

/** Sections, lists with their lead-ins, numbered steps, and single blocks. */
function partsIn(source: SourceText, within: Span): Part[] {
  const { blocks, headings } = outlineOf(source);
  const isStep = (block?: Block): boolean =>
    block?.kind === 'item' && /^\s*\d/.test(textAt(source.text, block));
  const parts: Part[] = [];
  let index = indexAfter(blocks, within.start);
  let nextHeading = headings.findIndex(({ start }) => start >= within.start);
  for (let block; (block = blocks[index]) && block.start < within.end;) {
    const next = blocks[index + 1];
    const list = next && isLeadIn(source, block) ? leadInOf(source, next) : undefined;
    const asParts = (from: number, end: number) => (): Part[] =>
      blocks.slice(from, indexAfter(blocks, end)).map((each) => partOfBlock(source, each));
    let part = partOfBlock(source, block);
    if (block.heading) {
      while ((headings[nextHeading] as Heading).start < block.start) nextHeading++;
      const heading = headings[nextHeading] as Heading;
      const { start, bodyStart, end } = heading;
      part = { start, end, heading, parts: () => partsIn(source, { start: bodyStart, end }) };
    } else if (list) {
      part = { ...list, parts: asParts(index + 1, list.end), isCohesive: isStep(next) };
    } else if (next && isLeadIn(source, block) && !next.heading) {
      part = { start: block.start, end: next.end, parts: asParts(index + 1, next.end) };
    } else if (isStep(block) && isStep(next)) {
      let last = index;
      while (isStep(blocks[last + 1])) last++;
      const { end } = blocks[last] as Block;
      part = { start: block.start, end, parts: asParts(index, end), isCohesive: true };
    }
    // A rule between entries goes with the one that it ends.
    const ended = block.kind === 'rule' ? parts.pop() : undefined;
    if (ended) parts.push({ ...ended, end: block.end });
    else if (block.kind !== 'front-matter' && block.kind !== 'rule') parts.push(part);
    index = Math.max(index + 1, indexAfter(blocks, part.end));
  }
  return parts;
}

/**
 * In file order. `grain` is the length above which a part is split, if it can be. No entry holds
 * any of `fixed`, which is in file order too.
 */
export function entriesOf(
  source: SourceText,
  grain: number,
  fixed: readonly Span[] = [],
): MovableEntry[] {
  const outline = outlineOf(source);
  const lines = linesOf(source);
  const [rules, comments] = [ruleLinesOf(source), commentsOf(source)];
  const isInComment = (offset: number): boolean =>
    overlapsAny(comments, { start: offset, end: offset });

  function entriesIn(
    part: Part,
    above: Pick<MovableEntry, 'topic' | 'date' | 'holders'>,
    isAlone: boolean,
  ): MovableEntry[] {
    const { start, end, heading } = part;
    const isTitle = heading !== undefined && isFileTitle(outline, heading);
    const firstLine = lines.content(lines.lineAt(start));
    const ownDate = isTitle ? undefined : dateOf(textAt(source.text, firstLine));
    const date = ownDate ?? above.date;
    const topic = (heading && !isTitle && !ownDate && topicOf(heading.title)) || above.topic;
    const isCohesive = part.isCohesive || ownDate || (!heading && overlapsAny(rules, firstLine));
    const isHeld = isTitle || overlapsAny(fixed, part) || isInComment(start) || isInComment(end);
    const isLarge = lengthOf(part) > (isCohesive ? COHESION : 1) * grain;
    const parts = isHeld || isLarge || isAlone ? (part.parts?.() ?? []) : [];
    const [only] = parts;
    if (only && !(parts.length === 1 && contains(only, part))) {
      const holders = isHeld ? above.holders : [...above.holders, { start, end }];
      // What is listed under a rule is part of the rule.
      const isRule = !heading && only.start > start && overlapsAny(rules, firstLine);
      const entries = parts.flatMap((each) =>
        entriesIn(each, { topic, date, holders }, isTitle && parts.length === 1),
      );
      if (entries.length > 1 || isHeld)
        return isRule ? entries.map((entry) => ({ ...entry, isRule })) : entries;
    }
    if (isHeld) return [];
    const isEmpty = heading && isBlank(source.text.slice(heading.bodyStart, end));
    const own = isEmpty ? '' : topic || (date ? '' : topicOf(nameOf(source, part)));
    return [
      { start, end, topic: own, date, isRule: overlapsAny(rules, part), holders: above.holders },
    ];
  }

  const parts = partsIn(source, { start: 0, end: source.text.length });
  return parts.flatMap((part) => entriesIn(part, { topic: '', holders: [] }, parts.length === 1));
}

/** The entries that leave, with each heading or lead-in that would have nothing left under it. */
export function withEmptiedHolders(
  all: readonly MovableEntry[],
  leaving: ReadonlySet<MovableEntry>,
): Span[] {
  const needed = new Set(all.flatMap((entry) => (leaving.has(entry) ? [] : entry.holders)));
  return all.flatMap((entry) =>
    leaving.has(entry) ? (entry.holders.find((holder) => !needed.has(holder)) ?? entry) : [],
  );
}

/** Those with a date, oldest first. */
export function byAge(entries: readonly MovableEntry[]): MovableEntry[] {
  const dated = entries.filter(({ date }) => date);
  const ages = agesOf(dated.flatMap(({ date }) => date ?? []));
  return dated
    .map((entry, index) => ({ entry, age: ages[index] ?? 0 }))
    .sort((a, b) => a.age - b.age)
    .map(({ entry }) => entry);
}

/** So much more readily does a log give up text than a section of the same size. */
const LOG_WEIGHT = 4;
/** The share of a log or a section that goes only after all else. */
const CORE_SHARE = 0.1;

/**
 * The least needed first: the oldest of a log, then the longest section. A memory file grows at its
 * end, so it loses text from the top; any other file says first what matters most.
 */
export function byNeed(entries: readonly MovableEntry[], file: InputFile): MovableEntry[] {
  const undated = entries.filter(({ date }) => !date);
  const sections = new Map<Span | undefined, MovableEntry[]>();
  for (const entry of isMemory(file) ? undated : undated.toReversed()) {
    const holder = entry.holders[0];
    if (!sections.get(holder)?.push(entry)) sections.set(holder, [entry]);
  }
  const weightOf = (run: readonly MovableEntry[]): number =>
    sum(run.map(lengthOf)) * (run[0]?.date ? LOG_WEIGHT : 1);
  const runs = [byAge(entries), ...sections.values()].sort((a, b) => weightOf(b) - weightOf(a));
  const cores = runs.map((run) => run.splice(run.length - Math.floor(CORE_SHARE * run.length)));
  return [...runs.flat(), ...cores.flat()];
}
