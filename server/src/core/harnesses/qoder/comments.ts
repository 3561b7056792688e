import {
  CLOSING,
  cutComments,
  OPENING,
  type Uncommented,
} from '../../base/syntax/markdown/html-comments';
import { isBlank } from '../../base/text/lines';
import type { Span } from '../../base/text/spans';
import { textOf, type Traced } from '../../base/text/traced';

/** A line that starts a comment, or that may start or end a fence. */
const LANDMARK = /(?<![^\n])(?:<!--| {0,3}(`{3,}|~{3,})([^\n]*))/g;
/** The rest of a line, and the empty lines after it. */
const BLOCK_END = /[^\n]*[\r\n]*/y;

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
export function stripComments(traced: Traced): Uncommented {
  const text = textOf(traced);
  if (!text.includes(OPENING)) return { kept: traced, comments: [] };
  return cutComments(traced, commentBlocks(text));
}
