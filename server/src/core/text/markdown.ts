import type { SourceText } from '../host';
import { blocksIn, type Block } from './blocks';
import { findFences } from './front-matter';
import { linesOf, type Lines } from './lines';
import { remember } from './remember';
import { indexAfter, type Span } from './spans';

export type { Block, BlockKind } from './blocks';

/** Spans its whole section, subsections included. */
export interface Heading extends Span {
  readonly title: string;
  readonly level: number;
  /** Where the text under the heading starts. */
  readonly bodyStart: number;
}

export interface Outline {
  /** The items of a list stand in the list's place. */
  readonly blocks: readonly Block[];
  /** Flat, in file order. */
  readonly headings: readonly Heading[];
}

/** An opening "---" is front matter only when a key follows; otherwise it is a rule. */
function frontMatterBlock(lines: Lines): Block | undefined {
  const fences = findFences(lines.text);
  const yaml = fences && lines.text.slice(fences.yaml.start, fences.yaml.end);
  if (!fences || !yaml || !/^(?:#.*\s+)*[\p{L}\d_"'][^:\n]*:/u.test(yaml.trim())) return undefined;
  return { kind: 'front-matter', ...lines.around(fences.whole), children: [] };
}

function parseOutline(source: SourceText): Outline {
  const lines = linesOf(source);
  const frontMatter = frontMatterBlock(lines);
  const body = blocksIn(source.text, frontMatter?.end ?? lines.startOf(0));
  const blocks = frontMatter ? [frontMatter, ...body] : body;

  const headings: { -readonly [Key in keyof Heading]: Heading[Key] }[] = [];
  const openHeadings: typeof headings = [];
  for (const { heading, start, end: bodyStart } of blocks) {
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
  return { blocks, headings };
}

export const outlineOf = remember(parseOutline);

/** The blocks that hold the offset, outermost first. */
export function blocksAt({ blocks }: Pick<Outline, 'blocks'>, offset: number): Block[] {
  const block = blocks[indexAfter(blocks, offset)];
  if (!block || block.start > offset) return [];
  return [block, ...blocksAt({ blocks: block.children }, offset)];
}

/** The innermost section that holds the offset. */
export const headingAt = ({ headings }: Outline, offset: number): Heading | undefined =>
  headings.findLast(({ start }) => start <= offset);
