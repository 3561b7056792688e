import type { SourceText } from '../host';
import { linesOf, type Lines } from '../text/lines';
import { outlineOf, type Block, type Heading } from '../text/markdown';
import { textAt, type Span } from '../text/spans';
import { purposeOfCode } from './code-blocks';
import { framingOf, speaksOfNow, type Framing } from './framing';
import { traitsOf, type Traits } from './traits';
import type { LineKind } from './signals';

export interface Line {
  readonly traits: Traits;
  readonly span: Span;
  readonly block: Block;
  /** The line that introduces this one: a table's header, or a line that ends in a colon. */
  readonly lead?: Line;
  readonly framing: Framing;
  /** The kind in its traits, unless the context speaks against it. */
  readonly kind: LineKind | undefined;
}

/** A heading with the lines before the next one. The first section of a file has no heading. */
export interface Section {
  readonly heading?: Heading;
  readonly title?: Line;
  readonly parent?: Section;
  readonly framing: Framing;
  readonly lines: Line[];
}

/** Whether any of that text is wanted. */
type IsRead = (span: Span) => boolean;

/** As long as a wrapped line, and with no end of a sentence. */
const BREAKS_OFF = /^.{50,120}[^.!?:。\s]$/;
const FENCE = /^[\s>]*(?:```|~~~)/;

/** The innermost blocks. The text of a list item counts as an item, and not as a paragraph. */
function leavesOf(blocks: readonly Block[], parent?: Block, leaves: Block[] = []): Block[] {
  for (const block of blocks) {
    const { kind, start, end, children, heading } = block;
    if (children.length > 0) leavesOf(children, block, leaves);
    else if (!parent || kind !== 'paragraph') leaves.push(block);
    else leaves.push({ kind: parent.kind, start, end, children, heading });
  }
  return leaves;
}

function kindUnder(framing: Framing, { kind, isCertain, shape }: Traits): LineKind | undefined {
  if (!kind || isCertain || framing === 'open') return kind;
  return framing === 'settled' && (kind === 'placeholder' || speaksOfNow(shape)) ? kind : undefined;
}

function openSection(heading: Heading, block: Block, lines: Lines, previous: Section): Section {
  let parent: Section | undefined = previous;
  while (parent?.heading && parent.heading.level >= heading.level) parent = parent.parent;
  const number = lines.lineAt(heading.start);
  const traits = traitsOf(lines.textOf(number));
  // A file's own title says little about each section in it.
  const inherited = parent?.heading && parent.heading.level > 1 ? parent.framing : 'open';
  const framing = inherited === 'open' ? framingOf(traits.shape) : inherited;
  // A heading such as "Waiting for approval" names a topic; its lines decide if it is a status.
  const kind = traits.kind === 'status' ? undefined : kindUnder(inherited, traits);
  const title = { traits, span: lines.content(number), block, framing: inherited, kind };
  return { heading, title, parent, framing, lines: [] };
}

const isLead = ({ traits }: Line): boolean => traits.shape.endsWith(':');

/** A lead reaches the block after it, and a whole list, but no later paragraph. */
function leadInto(block: Block, previous: Line | undefined): Line | undefined {
  if (!previous || isLead(previous)) return previous;
  return block.kind === previous.block.kind && block.kind === 'item' ? previous.lead : undefined;
}

function framingUnder(lead: Line | undefined, section: Section): Framing {
  if (!lead || section.framing === 'sample') return section.framing;
  const { shape, isOrder } = lead.traits;
  const framing = isOrder && isLead(lead) ? 'sample' : framingOf(shape);
  return framing === 'open' ? section.framing : framing;
}

/** Whether the line is part of a wrapped sentence, whose other words could change its sense. */
function isFragment(traits: Traits, number: number, block: Block, lines: Lines): boolean {
  const { kind, isCertain, hasLabel } = traits;
  if (!kind || kind === 'placeholder' || isCertain || block.kind === 'table') return false;
  const wrapsAfter = (line: number): boolean =>
    lines.startOf(line) >= block.start &&
    lines.startOf(line + 1) < block.end &&
    BREAKS_OFF.test(lines.textOf(line));
  return !hasLabel && ((number > 0 && wrapsAfter(number - 1)) || wrapsAfter(number));
}

function addBlock(section: Section, block: Block, lines: Lines, isRead: IsRead): void {
  const previous = section.lines.at(-1);
  let lead = leadInto(block, previous);
  let framing = framingUnder(lead, section);
  const first = lines.lineAt(block.start);
  if (block.kind === 'code') {
    const above = previous?.block.kind === 'code' ? undefined : (previous ?? section.title);
    const purpose = purposeOfCode(lines.textOf(first), above?.traits);
    if (framing === 'sample' || purpose === 'shown') return;
    // As under the heading of a sample, only the certain forms count.
    if (purpose === 'unknown') framing = 'sample';
  }
  for (let number = first; lines.startOf(number) < block.end; number++) {
    const span = lines.content(number);
    if (!isRead(span)) continue;
    const text = textAt(lines.text, span);
    const traits = traitsOf(text);
    if (traits.shape === '' || FENCE.test(text)) continue;
    const kind = isFragment(traits, number, block, lines) ? undefined : kindUnder(framing, traits);
    const line = { traits, span, block, lead, framing, kind };
    section.lines.push(line);
    const isHeader = block.kind === 'table' && number === first;
    if (isHeader ? framing === 'open' : isLead(line) && framing !== 'sample') {
      lead = line;
      framing = framingUnder(lead, section);
    }
  }
}

/** The file's lines, read and placed in their context. Code that is only shown is left out. */
export function sectionsOf(source: SourceText, isRead: IsRead): Section[] {
  const { passages, headings } = outlineOf(source);
  const lines = linesOf(source);
  let section: Section = { framing: 'open', lines: [] };
  const sections = [section];
  let next = 0;
  for (const block of passages.flatMap((each) => (isRead(each) ? each.blocks() : each.headings))) {
    const heading = block.heading && headings[next++];
    if (!isRead(heading ?? block)) continue;
    if (heading) sections.push((section = openSection(heading, block, lines, section)));
    for (const leaf of heading ? [] : leavesOf([block])) {
      if (leaf.kind !== 'rule') addBlock(section, leaf, lines, isRead);
    }
  }
  return sections;
}
