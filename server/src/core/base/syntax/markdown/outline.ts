import type { SourceText } from '../../text/source';
import type { Block } from './blocks';
import { findFences } from '../front-matter';
import { BOM, linesOf } from '../../text/lines';
import { segmentsIn, type Segment } from './segments';
import { memoize } from '../../memoize';
import { indexAfter, textAt, type Span } from '../../text/spans';
export type { Block, BlockKind } from './blocks';

/** Spans its whole section, subsections included. */
export interface Heading extends Span {
  readonly title: string;
  readonly level: number;
  /** Where the text under the heading starts. */
  readonly bodyStart: number;
}

export class Outline {
  private parsed?: readonly Block[];

  constructor(
    /** Parsed one by one. */
    readonly segments: readonly Segment[],
    /** Flat, in file order. */
    readonly headings: readonly Heading[],
  ) {}

  /** The items of a list stand in the list's place. Asking for these parses the whole file. */
  get blocks(): readonly Block[] {
    return (this.parsed ??= this.segments.flatMap(({ blocks }) => blocks()));
  }
}

/** An opening "---" is front matter only when a key follows; otherwise it is a rule. */
function frontMatterOf(source: SourceText): Segment | undefined {
  const fences = findFences(source.text);
  const yaml = fences && textAt(source.text, fences.yaml);
  if (!fences || !yaml || !/^(?:#.*\s+)*[\p{L}\d_"'][^:\n]*:/u.test(yaml.trim())) return undefined;
  const span = linesOf(source).around(fences.whole);
  const block: Block = { kind: 'front-matter', ...span, children: [] };
  return { ...span, headings: [], blocks: () => [block] };
}

function parseOutline(source: SourceText): Outline {
  const frontMatter = frontMatterOf(source);
  const body = segmentsIn(source.text, frontMatter?.end ?? Number(source.text.startsWith(BOM)));
  const segments = frontMatter ? [frontMatter, ...body] : body;

  const headings: { -readonly [Key in keyof Heading]: Heading[Key] }[] = [];
  const openHeadings: typeof headings = [];
  for (const { heading, start, end: bodyStart } of segments.flatMap((each) => each.headings)) {
    if (!heading) continue;
    const { title, level } = heading;
    for (let open = openHeadings.at(-1); open && open.level >= level; open = openHeadings.at(-1)) {
      open.end = start;
      openHeadings.pop();
    }
    const section = { title, level, start, bodyStart, end: source.text.length };
    headings.push(section);
    openHeadings.push(section);
  }
  return new Outline(segments, headings);
}

export const outlineOf = memoize(parseOutline);

/** The blocks that hold the offset, outermost first. */
export function blocksAt({ blocks }: Pick<Outline, 'blocks'>, offset: number): Block[] {
  const block = blocks[indexAfter(blocks, offset)];
  if (!block || block.start > offset) return [];
  return [block, ...blocksAt({ blocks: block.children }, offset)];
}

/** The innermost section that holds the offset. */
export const headingAt = ({ headings }: Outline, offset: number): Heading | undefined =>
  headings.findLast(({ start }) => start <= offset);
