import { isBlank } from '../../text/lines';
import { matchSpans, subtract, textAt, type Span } from '../../text/spans';
import { remove, select, textOf, type Traced } from '../../text/traced';

export const OPENING = '<!--';
export const CLOSING = '-->';

export interface Uncommented {
  readonly kept: Traced;
  readonly comments: Traced;
}

/** Those that are closed. */
export function commentsIn(text: string, block: Span): Span[] {
  const inner = textAt(text, block);
  const comments: Span[] = [];
  for (let start = inner.indexOf(OPENING); start >= 0;) {
    const closing = inner.indexOf(CLOSING, start + OPENING.length);
    if (closing < 0) break;
    const end = closing + CLOSING.length;
    comments.push({ start: block.start + start, end: block.start + end });
    start = inner.indexOf(OPENING, end);
  }
  return comments;
}

/** Takes the comments out of those blocks, and any block that is left blank. CRLF becomes LF. */
export function cutComments(traced: Traced, commentBlocks: readonly Span[]): Uncommented {
  const text = textOf(traced);
  const blocks = commentBlocks.map((block) => {
    const comments = commentsIn(text, block);
    const isEmptied = subtract([block], comments).every((span) => isBlank(textAt(text, span)));
    return { comments, removed: isEmptied ? [block] : comments };
  });
  const removed = [...blocks.flatMap((block) => block.removed), ...matchSpans(text, /\r(?=\n)/g)];
  const comments = blocks.flatMap((block) => block.comments);
  return { kept: remove(traced, removed), comments: select(traced, comments) };
}
