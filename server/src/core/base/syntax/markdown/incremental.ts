// Markdown in segments that each parse the same alone as in the whole file. A segment runs from
// one heading to the next, unless it leaves a block open that would swallow that heading.
import type { MarkdownIt, Token } from 'markdown-it';
import { chunksOf, generationalCache } from '../../text/chunks';
import { withoutFences } from './fences';
import type { Span } from '../../text/spans';

export interface Closure {
  /** If not, the last block would go on into the text after it. */
  readonly isClosed: boolean;
}

/** A line that may be a heading, or open a block that hides the next one. */
const NEEDS_PARSER = /^ {0,3}(?:#|<(?!!--.*-->)|```|~~~)/m;
const OPENING_HEADING = /^#{1,6}[ \t][^|\r\n]*\r?\n/;
/** Stands for the next segment's heading. */
const NEXT_HEADING = '# .';

/** With no parser. `undefined` for a second heading, for HTML, or for a fence that is indented. */
export function skimClosure(text: string): Closure | undefined {
  const { rest, isClosed } = withoutFences(text.replace(OPENING_HEADING, ''));
  return NEEDS_PARSER.test(rest) ? undefined : { isClosed };
}

export function parseSegment(parser: MarkdownIt, text: string): Closure & { tokens: Token[] } {
  const ending = text.endsWith('\n') ? NEXT_HEADING : '';
  const tokens = parser.parse(text + ending, {});
  const isClosed = ending !== '' && tokens.at(-1)?.type === 'heading_close';
  return { tokens: isClosed ? tokens.slice(0, -3) : tokens, isClosed };
}

/** Reads a text from an offset on. After an edit, only the segment that it is in is read again. */
export function inSegments<Content extends Closure>(
  read: (segment: string) => Content,
): (text: string, from: number) => (Span & { content: Content })[] {
  const nextGeneration = generationalCache(read);
  return (text, from) => {
    const contentOf = nextGeneration();
    const chunks = chunksOf(text, from);
    const segments = [];
    // Doubling keeps a long fence that is full of comment lines from costing its square.
    for (let first = 0, count = 1; first < chunks.length;) {
      const start = chunks[first]?.start ?? from;
      const end = chunks[first + count]?.start ?? text.length;
      const content = contentOf(text.slice(start, end));
      if (content.isClosed || end === text.length) {
        segments.push({ start, end, content });
        [first, count] = [first + count, 1];
      } else count *= 2;
    }
    return segments;
  };
}
