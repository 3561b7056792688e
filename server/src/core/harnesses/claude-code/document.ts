import MarkdownIt, { type Token } from 'markdown-it';
import type { SourceText } from '../../host';
import { blockParser } from '../../text/block-parser';
import { commentsIn, cutComments, OPENING } from '../../text/html-comments';
import { Lines } from '../../text/lines';
import { remember } from '../../text/remember';
import { shifted, subtract, textAt, trimSpan, type Span } from '../../text/spans';
import { inStretches, parseStretch, skimClosure, type Closure } from '../../text/stretches';
import { fromSource, slice, spansOfPieces, textOf, type Traced } from '../../text/traced';
import { headerOf } from './header';

/** Tokens do not know their offsets, so each `@` is parsed as `@<its offset>@`. */
const MENTION = /(?<!\S)@(\d+)@((?:[^\s\\]|\\ )+)/g;
const MARK = /@\d+@/g;
const CLOSING_PUNCTUATION = /(?<![.,;:!?)\]}])[.,;:!?)\]}]+$/;
const LINE_ENDS = /[\r\n]*/y;

const parser = blockParser(() => new MarkdownIt('commonmark'));

/** An `@path` that Claude Code tries to import. */
export interface Reference {
  /** With its `@`. */
  readonly span: Span;
  readonly path: string;
}

/** A file as Claude Code reads it. */
export interface Document {
  /** Without front matter and comments. */
  readonly body: Traced;
  readonly trimmed: Traced;
  readonly comments: readonly Span[];
  readonly references: readonly Reference[];
}

const marked = (text: string, offset: number): string =>
  text.replace(/@/g, (_, at: number) => `@${offset + at}@`);

const referencesIn = (markedText: string): Reference[] =>
  [...markedText.matchAll(MENTION)].flatMap(([, offset, rest = '']) => {
    const [target = ''] = rest.replace(MARK, '@').split('#');
    const written = target.replace(CLOSING_PUNCTUATION, '');
    if (!/^(?:[\w.-]|~?\/.)/.test(written)) return [];
    const span = { start: Number(offset), end: Number(offset) + 1 + written.length };
    return { span, path: written.replaceAll('\\ ', ' ') };
  });

/** Each run of plain text counts alone, so `**@a.md**` is an import and `(@a.md)` is not. */
function inlineReferences({ content }: Token): Reference[] {
  const tokens: Token[] = [];
  if (content.includes('@')) parser().inline.parse(content, parser(), {}, tokens);
  const plain = tokens.map(({ type, content, markup }) => {
    if (type === 'text') return content;
    // A backslash before a space escapes nothing in Markdown, so the run goes on.
    return markup.trimEnd() === '\\' ? markup : '\n';
  });
  return referencesIn(plain.join(''));
}

/** Offsets are from the start of the stretch. */
interface Scan extends Closure {
  /** Those that open with a comment. */
  readonly blocks: readonly Span[];
  readonly references: readonly Reference[];
}

function scan(text: string): Scan {
  const skimmed = text.includes('@') || text.includes(OPENING) ? undefined : skimClosure(text);
  if (skimmed) return { ...skimmed, blocks: [], references: [] };
  const blocks: Span[] = [];
  const references: Reference[][] = [];
  const lines = new Lines(text, 0);
  const { tokens, isClosed } = parseStretch(parser(), marked(text, 0));
  for (const token of tokens) {
    const { type, map, level, content } = token;
    if (type === 'inline') references.push(inlineReferences(token));
    if (type !== 'html_block' || !map || !content.trimStart().startsWith(OPENING)) continue;
    LINE_ENDS.lastIndex = lines.startOf(map[1]);
    LINE_ENDS.test(text);
    const block = { start: lines.startOf(map[0]), end: LINE_ENDS.lastIndex };
    const comments = commentsIn(text, block);
    if (comments.length === 0) continue;
    // A comment in a list or a quotation is sent.
    if (level === 0) blocks.push(block);
    for (const rest of subtract([block], comments))
      references.push(referencesIn(marked(textAt(text, rest), rest.start)));
  }
  return { blocks, references: references.flat(), isClosed };
}

const scanStretches = inStretches(scan);

export function trimmed(traced: Traced): Traced {
  const text = textOf(traced);
  const { start, end } = trimSpan(text, { start: 0, end: text.length });
  return slice(traced, start, end);
}

export const documentOf = remember((source: SourceText): Document => {
  const { text } = source;
  const { bodyStart } = headerOf(source);
  const whole = fromSource(text, { start: bodyStart, end: text.length });
  const stretches = scanStretches(text, bodyStart);
  // These count from the start of the body, where they are cut out.
  const blocks = stretches.flatMap(({ start, content }) =>
    content.blocks.map((block) => shifted(block, start - bodyStart)),
  );
  const references = stretches.flatMap(({ start, content }) =>
    content.references.map(({ span, path }) => ({ span: shifted(span, start), path })),
  );
  const { kept, comments } =
    blocks.length > 0 ? cutComments(whole, blocks) : { kept: whole, comments: [] };
  return { body: kept, trimmed: trimmed(kept), comments: spansOfPieces(comments), references };
});

export const isEmpty = (source: SourceText): boolean => documentOf(source).trimmed.length === 0;
