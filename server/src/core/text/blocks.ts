import MarkdownIt from 'markdown-it';
import { chunksOf, inRounds } from './chunks';
import { isBlank, Lines } from './lines';
import type { Span } from './spans';

export type BlockKind =
  'front-matter' | 'heading' | 'paragraph' | 'item' | 'table' | 'code' | 'quote' | 'html' | 'rule';

/** Whole lines, with the last one's line end and no trailing blank lines. */
export interface Block extends Span {
  readonly kind: BlockKind;
  readonly children: readonly Block[];
  /** Set for a heading that is in no list or quotation. */
  readonly heading?: { readonly title: string; readonly level: number };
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

/** Stands for the next chunk's heading, which a fence or a comment that is still open swallows. */
const NEXT_HEADING = '# .';

function parseChunk(text: string): { blocks: Block[]; isClosed: boolean } {
  const lines = new Lines(text, 0);
  const ending = text.endsWith('\n') ? NEXT_HEADING : '';
  const tokens = parser.parse(text + ending, {});
  const isClosed = ending !== '' && tokens.at(-1)?.type === 'heading_close';
  const blocks: Block[] = [];
  const containers = [blocks];
  for (const [index, token] of tokens.slice(0, isClosed ? -3 : undefined).entries()) {
    if (token.type === 'list_item_close' || token.type === 'blockquote_close') containers.pop();
    const kind = KINDS[token.type];
    if (!kind || !token.map) continue;
    const { start, end } = lineSpan(lines, token.map[0], Math.min(token.map[1], lines.count));
    const children: Block[] = [];
    const heading =
      kind === 'heading' && token.level === 0
        ? { title: structuredClone(tokens[index + 1]?.content ?? ''), level: token.markup.length }
        : undefined;
    containers.at(-1)?.push({ kind, start, end, children, heading });
    if (kind === 'item' || kind === 'quote') containers.push(children);
  }
  return { blocks, isClosed };
}

const nextRound = inRounds(parseChunk);

const shifted = ({ kind, start, end, children, heading }: Block, by: number): Block => ({
  kind,
  start: start + by,
  end: end + by,
  children: children.length > 0 ? children.map((child) => shifted(child, by)) : children,
  heading,
});

/** The blocks from that offset on. After an edit, only the chunk that it is in is parsed again. */
export function blocksIn(text: string, from: number): Block[] {
  const parse = nextRound();
  const chunks = chunksOf(text, from);
  const all: Block[] = [];
  // Doubling keeps a long fence that is full of comment lines from costing its square.
  for (let first = 0, count = 1; first < chunks.length;) {
    const start = chunks[first]?.start ?? from;
    const end = chunks[first + count]?.start ?? text.length;
    const { blocks, isClosed } = parse(text.slice(start, end));
    if (isClosed || end === text.length) {
      for (const block of blocks) all.push(shifted(block, start));
      [first, count] = [first + count, 1];
    } else count *= 2;
  }
  return all;
}
