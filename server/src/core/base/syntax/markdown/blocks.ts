import { blockParser } from './block-parser';
import { isBlank, Lines } from '../../text/lines';
import type { Span } from '../../text/spans';
import { parseSegment, type Closure } from './incremental';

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

// A line above "---" is far more often a paragraph before a rule than a heading.
// Link definitions would vanish from the outline, though the model gets them like any text.
const parser = blockParser((MarkdownIt) =>
  new MarkdownIt({ html: true }).disable(['lheading', 'reference']),
);

function lineSpan(lines: Lines, first: number, next: number): Span {
  while (next > first + 1 && isBlank(lines.textOf(next - 1))) next--;
  return { start: lines.startOf(first), end: lines.startOf(next) };
}

export function parseBlocks(text: string): Closure & { blocks: Block[] } {
  const lines = new Lines(text, 0);
  const { tokens, isClosed } = parseSegment(parser(), text);
  const blocks: Block[] = [];
  const containers = [blocks];
  for (const [index, token] of tokens.entries()) {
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
