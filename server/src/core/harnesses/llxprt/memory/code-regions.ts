// The harness finds code with the `marked` lexer, adding up the lengths of its tokens. This finds
// the same offsets with markdown-it, including those that the harness gets wrong.
import type { Token } from 'markdown-it';
import { blockParser } from '../../../base/syntax/markdown/block-parser';
import { Lines } from '../../../base/text/lines';
import { matchSpans, lengthOf, shifted, textAt, type Span } from '../../../base/text/spans';
import { inSegments, parseSegment, type Closure } from '../../../base/syntax/markdown/incremental';

const parser = blockParser((MarkdownIt) => new MarkdownIt({ html: true }));

const isCode = ({ type }: Token): boolean => type === 'fence' || type === 'code_block';
const isProse = ({ type }: Token): boolean => type === 'paragraph_open' || type === 'heading_open';
const isQuote = ({ type }: Token): boolean => type === 'blockquote_open';

function isEscaped(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === '\\') start--;
  return (offset - start) % 2 === 1;
}

/** From each run of backticks to the next of the same length. */
function codeSpans(prose: string): Span[] {
  const runs = matchSpans(prose, /`+/g);
  const nextOfLength = new Map<number, Span>();
  const possible: Span[] = [];
  for (const run of runs.toReversed()) {
    const start = run.start + Number(isEscaped(prose, run.start));
    const closing = nextOfLength.get(run.end - start);
    if (closing) possible.push({ start, end: closing.end });
    nextOfLength.set(lengthOf(run), run);
  }
  const spans: Span[] = [];
  for (const span of possible.toReversed()) {
    if (span.start >= (spans.at(-1)?.end ?? 0)) spans.push(span);
  }
  return spans;
}

/**
 * The harness looks for each block of a quote, without its `>` marks, in the quote as written, and
 * gives up at the first miss. A second marked line or a blank one is such a miss.
 */
function codeInQuote(quote: string, tokens: readonly Token[], first: number): Span[] {
  let index = first;
  while (tokens[index] && isQuote(tokens[index] as Token)) index++;
  const [block, inline] = [tokens[index], tokens[index + 1]];
  if (!block || !(isProse(block) || block.type === 'code_block')) return [];
  const content = (isProse(block) ? inline?.content : block.content.trimEnd()) ?? '';
  const start = quote.indexOf(content);
  if (start === -1) return [];
  const spans = isProse(block) ? codeSpans(content) : [{ start: 0, end: content.length }];
  return spans.map((span) => shifted(span, start));
}

interface Code extends Closure {
  readonly regions: readonly Span[];
  /** The length of the link definitions. */
  readonly uncounted: number;
}

function codeIn(text: string): Code {
  const lines = new Lines(text, 0);
  const { tokens, isClosed } = parseSegment(parser(), text);
  let covered = 0;
  let uncounted = 0;
  const regions = tokens.flatMap((token, index) => {
    if (token.level > 0 || !token.map || token.type.startsWith('reference')) return [];
    const block = { start: lines.startOf(token.map[0]), end: lines.startOf(token.map[1]) };
    // Link definitions are all that can lie between two blocks.
    uncounted += text.slice(covered, block.start).trimStart().length;
    covered = block.end;
    const raw = textAt(text, block);
    let spans: Span[] = [];
    if (isCode(token)) spans = [{ start: 0, end: raw.trimEnd().length }];
    else if (isProse(token)) spans = codeSpans(raw);
    else if (isQuote(token)) spans = codeInQuote(raw, tokens, index);
    return spans.map((span) => shifted(span, block.start - uncounted));
  });
  return { regions, uncounted: uncounted + text.slice(covered).trimStart().length, isClosed };
}

const codeBySegment = inSegments(codeIn);

/**
 * Where an `@` is left alone, in order. Lists and tables are not searched. The offsets count
 * neither carriage returns nor link definitions, so after those they fall early.
 */
export function codeRegions(written: string): Span[] {
  let uncounted = 0;
  return codeBySegment(written.replace(/\r\n?/g, '\n'), 0).flatMap(({ start, content }) => {
    const regions = content.regions.map((region) => shifted(region, start - uncounted));
    uncounted += content.uncounted;
    return regions;
  });
}
