import MarkdownIt from 'markdown-it';
import type { SourceText } from '../host';
import { findFences } from './front-matter';
import { isBlank, linesOf, type Lines } from './lines';
import { remember } from './remember';
import { indexAfter, type Span } from './spans';

export type BlockKind =
  'front-matter' | 'heading' | 'paragraph' | 'item' | 'table' | 'code' | 'quote' | 'html' | 'rule';

/** Whole lines, with the last one's line end and no trailing blank lines. */
export interface Block extends Span {
  readonly kind: BlockKind;
  readonly children: readonly Block[];
}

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

const KINDS: Readonly<Record<string, BlockKind>> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  list_item_open: 'item',
  table_open: 'table',
  fence: 'code',
  code_block: 'code',
  blockquote_open: 'quote',
  html_block: 'html',
  hr: 'rule',
};

// Only blocks matter here, and inline parsing is nine tenths of the cost. A line above "---" is
// far more often a paragraph before a rule than a heading, so such headings are off too.
// Link definitions would vanish from the outline, though the model gets them like any text.
const parser = new MarkdownIt({ html: true }).disable(['lheading', 'reference']);
parser.core.ruler.enableOnly(['normalize', 'block']);

function lineSpan(lines: Lines, first: number, next: number): Span {
  while (next > first + 1 && isBlank(lines.textOf(next - 1))) next--;
  return { start: lines.startOf(first), end: lines.startOf(next) };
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
  const bodyStart = frontMatter?.end ?? lines.startOf(0);
  const firstLine = lines.lineAt(bodyStart);
  const tokens = parser.parse(source.text.slice(bodyStart), {});

  const blocks: Block[] = frontMatter ? [frontMatter] : [];
  const headings: { -readonly [Key in keyof Heading]: Heading[Key] }[] = [];
  const openHeadings: typeof headings = [];
  const containers = [blocks];
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'list_item_close' || token.type === 'blockquote_close') containers.pop();
    const kind = KINDS[token.type];
    if (!kind || !token.map) continue;
    const span = lineSpan(lines, firstLine + token.map[0], firstLine + token.map[1]);
    const children: Block[] = [];
    containers.at(-1)?.push({ kind, start: span.start, end: span.end, children });
    if (kind === 'item' || kind === 'quote') containers.push(children);
    if (kind !== 'heading' || token.level > 0) continue;

    const level = token.markup.length;
    for (let open = openHeadings.at(-1); open && open.level >= level; open = openHeadings.at(-1)) {
      open.end = span.start;
      openHeadings.pop();
    }
    const title = tokens[index + 1]?.content ?? '';
    const heading = {
      title,
      level,
      start: span.start,
      bodyStart: span.end,
      end: lines.text.length,
    };
    headings.push(heading);
    openHeadings.push(heading);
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
