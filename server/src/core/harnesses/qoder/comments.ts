import { isBlank } from '../../text/lines';
import { matchSpans, subtract, textAt, type Span } from '../../text/spans';
import { remove, select, textOf, type Traced } from '../../text/traced';

const OPENING = '<!--';
const CLOSING = '-->';
/** A line that starts a comment, or that may start or end a fence. */
const LANDMARK = /(?<![^\n])(?:<!--| {0,3}(`{3,}|~{3,})([^\n]*))/g;
/** The rest of a line, and the empty lines after it. */
const BLOCK_END = /[^\n]*[\r\n]*/y;

function commentsIn(text: string, block: Span): Span[] {
  const inner = textAt(text, block);
  const comments: Span[] = [];
  for (let start = 0; start >= 0;) {
    const closing = inner.indexOf(CLOSING, start + OPENING.length);
    if (closing < 0) break;
    const end = closing + CLOSING.length;
    comments.push({ start: block.start + start, end: block.start + end });
    start = inner.indexOf(OPENING, end);
  }
  return comments;
}

/** Each runs from a line that starts with a comment, outside fences, through the one that ends it. */
function commentBlocks(text: string): Span[] {
  const blocks: Span[] = [];
  let fence: string | undefined;
  for (const { index: start, 1: marks, 2: rest = '' } of text.matchAll(LANDMARK)) {
    if (start < (blocks.at(-1)?.end ?? 0)) continue;
    if (fence !== undefined) {
      if (marks?.startsWith(fence) && isBlank(rest)) fence = undefined;
    } else if (marks !== undefined) {
      const isCodeSpan = marks.startsWith('`') && rest.includes('`');
      if (!isCodeSpan) fence = marks;
    } else {
      BLOCK_END.lastIndex = text.indexOf(CLOSING, start + OPENING.length);
      if (BLOCK_END.lastIndex < 0) break;
      BLOCK_END.test(text);
      blocks.push({ start, end: BLOCK_END.lastIndex });
    }
  }
  return blocks;
}

/**
 * Removes the comments that start a line, as Qoder does once imports are in place. That takes most
 * of the imports' own markers too. Any comment at all also turns CRLF into LF.
 */
export function stripComments(traced: Traced): { kept: Traced; comments: Traced } {
  const text = textOf(traced);
  if (!text.includes(OPENING)) return { kept: traced, comments: [] };
  const blocks = commentBlocks(text).map((block) => {
    const comments = commentsIn(text, block);
    const isEmptied = subtract([block], comments).every((span) => isBlank(textAt(text, span)));
    return { comments, removed: isEmptied ? [block] : comments };
  });
  const removed = [...blocks.flatMap((block) => block.removed), ...matchSpans(text, /\r(?=\n)/g)];
  const comments = blocks.flatMap((block) => block.comments);
  return { kept: remove(traced, removed), comments: select(traced, comments) };
}
