// Parses an instruction file as Claude Code does: what is stripped from it, and what it imports.
import type { Token } from 'markdown-it';
import { memoize } from '../../base/memoize';
import { blockParser } from '../../base/syntax/markdown/block-parser';
import { commentsIn, cutComments, OPENING } from '../../base/syntax/markdown/html-comments';
import {
  inSegments,
  parseSegment,
  skimClosure,
  type Closure,
} from '../../base/syntax/markdown/incremental';
import { Lines } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { shifted, subtract, textAt, type Span } from '../../base/text/spans';
import { fromSource, spansOfPieces, type Traced } from '../../base/text/traced';
import type { Omission } from '../../model/assembly';
import type { Mention } from '../../toolkit/imports';
import { filteredOut } from '../../toolkit/input-files';
import { trimmed } from '../../toolkit/sections';
import { frontMatterOf, headerOf } from './header';

/** Tokens do not know their offsets, so each `@` is parsed as `@<its offset>@`. */
const MENTION = /(?<!\S)@(\d+)@((?:[^\s\\]|\\ )+)/g;
const MARK = /@\d+@/g;
const CLOSING_PUNCTUATION = /(?<![.,;:!?)\]}])[.,;:!?)\]}]+$/;
const LINE_ENDS = /[\r\n]*/y;
const COMMENT_RULE =
  'Claude Code removes a comment that starts a line, so the model never sees this.';

const parser = blockParser((MarkdownIt) => new MarkdownIt('commonmark'));

/** A file as Claude Code reads it. */
interface Document {
  /** Without front matter and comments. */
  readonly body: Traced;
  readonly trimmed: Traced;
  readonly comments: readonly Span[];
  readonly mentions: readonly Mention[];
}

const marked = (text: string, offset: number): string =>
  text.replace(/@/g, (_, at: number) => `@${offset + at}@`);

const mentionsIn = (markedText: string): Mention[] =>
  [...markedText.matchAll(MENTION)].flatMap(([, offset, rest = '']) => {
    const [target = ''] = rest.replace(MARK, '@').split('#');
    const written = target.replace(CLOSING_PUNCTUATION, '');
    if (!/^(?:[\w.-]|~?\/.)/.test(written)) return [];
    const span = { start: Number(offset), end: Number(offset) + 1 + written.length };
    return { span, written: written.replaceAll('\\ ', ' ') };
  });

/** Each run of plain text counts alone, so `**@a.md**` is an import and `(@a.md)` is not. */
function inlineMentions({ content }: Token): Mention[] {
  const tokens: Token[] = [];
  if (content.includes('@')) parser().inline.parse(content, parser(), {}, tokens);
  const plain = tokens.map(({ type, content, markup }) => {
    if (type === 'text') return content;
    // A backslash before a space escapes nothing in Markdown, so the run goes on.
    return markup.trimEnd() === '\\' ? markup : '\n';
  });
  return mentionsIn(plain.join(''));
}

/** Offsets are from the start of the segment. */
interface Scan extends Closure {
  /** Those that open with a comment. */
  readonly blocks: readonly Span[];
  readonly mentions: readonly Mention[];
}

function scan(text: string): Scan {
  const skimmed = text.includes('@') || text.includes(OPENING) ? undefined : skimClosure(text);
  if (skimmed) return { ...skimmed, blocks: [], mentions: [] };
  const blocks: Span[] = [];
  const mentions: Mention[][] = [];
  const lines = new Lines(text, 0);
  const { tokens, isClosed } = parseSegment(parser(), marked(text, 0));
  for (const token of tokens) {
    const { type, map, level, content } = token;
    if (type === 'inline') mentions.push(inlineMentions(token));
    if (type !== 'html_block' || !map || !content.trimStart().startsWith(OPENING)) continue;
    LINE_ENDS.lastIndex = lines.startOf(map[1]);
    LINE_ENDS.test(text);
    const block = { start: lines.startOf(map[0]), end: LINE_ENDS.lastIndex };
    const comments = commentsIn(text, block);
    if (comments.length === 0) continue;
    // A comment in a list or a quotation is sent.
    if (level === 0) blocks.push(block);
    for (const rest of subtract([block], comments))
      mentions.push(mentionsIn(marked(textAt(text, rest), rest.start)));
  }
  return { blocks, mentions: mentions.flat(), isClosed };
}

const scanSegments = inSegments(scan);

export const documentOf = memoize((source: SourceText): Document => {
  const { text } = source;
  const { bodyStart } = headerOf(source);
  const whole = fromSource(text, { start: bodyStart, end: text.length });
  const segments = scanSegments(text, bodyStart);
  // These count from the start of the body, where they are cut out.
  const blocks = segments.flatMap(({ start, content }) =>
    content.blocks.map((block) => shifted(block, start - bodyStart)),
  );
  const mentions = segments.flatMap(({ start, content }) =>
    content.mentions.map(({ span, written }) => ({ span: shifted(span, start), written })),
  );
  const { kept, comments } =
    blocks.length > 0 ? cutComments(whole, blocks) : { kept: whole, comments: [] };
  return { body: kept, trimmed: trimmed(kept), comments: spansOfPieces(comments), mentions };
});

export const isEmpty = (source: SourceText): boolean => documentOf(source).trimmed.length === 0;

/** What `documentOf` takes out. */
export const removedFrom = (source: SourceText): Omission[] => [
  frontMatterOf(source),
  ...filteredOut(documentOf(source).comments, COMMENT_RULE),
];
