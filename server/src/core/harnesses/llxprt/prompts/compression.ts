// Compression is expressed as edits to the file, so that what remains keeps its offsets.
import type { TextEdit } from '../../../model/fix';
import type { SourceText } from '../../../base/text/source';
import { isBlank } from '../../../base/text/lines';
import { memoize } from '../../../base/memoize';
import { matchSpans, merge, textAt, type Span } from '../../../base/text/spans';

const FENCE = '```';
const LIST_ITEM = /^\s*(?:[-*+]|\d+\.) /;
/** Any white space but a single space between words. */
const UNTIDY_SPACE = /\s{2,}|[^\S ]|^ | $/g;

const deletion = (start: number, end: number): TextEdit => ({ span: { start, end }, text: '' });

/** The stars around the first `- **label**:`, with the spaces that the opening ones stand between. */
function boldMarks(line: string): [opening: Span, closing: Span] | [] {
  const dash = line.indexOf('- **');
  const closing = dash === -1 ? -1 : line.indexOf('**:', dash + 4);
  if (closing === -1) return [];
  return [
    { start: dash + 1, end: dash + (line[dash + 4] === ' ' ? 5 : 4) },
    { start: closing, end: closing + 2 },
  ];
}

/** In order, with offsets into the line. */
function proseEdits(line: string): TextEdit[] {
  const extraHashes = matchSpans(line, /^\s*#+(?=# )/g);
  const bold = boldMarks(line);
  const gaps = merge([...matchSpans(line, UNTIDY_SPACE), ...extraHashes, ...bold]);
  const edits = gaps.flatMap((span): TextEdit[] => {
    const { start, end } = span;
    const gap = textAt(line, span);
    if (start === 0 && LIST_ITEM.test(line)) return [];
    if (start === 0 || end === line.length || !/\s/.test(gap)) return [deletion(start, end)];
    return [gap.startsWith(' ') ? deletion(start + 1, end) : { span, text: ' ' }];
  });
  const afterColon = bold[1] && bold[1].end + 1;
  if (afterColon && !isBlank(line.charAt(afterColon))) {
    edits.push({ span: { start: afterColon, end: afterColon }, text: ' ' });
  }
  return edits.sort((a, b) => a.span.start - b.span.start);
}

/** In file order, and not overlapping. */
export const compressionOf = memoize(({ text }: SourceText): TextEdit[] => {
  const edits: TextEdit[] = [];
  let opener: string | undefined;
  let followsBlank = false;
  let previousEnd = 0;
  let start = 0;
  for (const line of text.split(/\r?\n/)) {
    const end = start + line.length;
    const isProse = opener === undefined && !line.startsWith(FENCE);
    const isEmpty = isProse && isBlank(line);
    if (start === text.length || (isEmpty && followsBlank)) {
      edits.push(deletion(previousEnd, end));
    } else {
      if (start - previousEnd === 2) edits.push(deletion(previousEnd, previousEnd + 1));
      for (const edit of isProse ? proseEdits(line) : []) {
        edits.push({
          ...edit,
          span: { start: start + edit.span.start, end: start + edit.span.end },
        });
      }
    }
    if (opener === undefined) opener = isProse ? undefined : line;
    else if (line === opener || line === FENCE) opener = undefined;
    followsBlank = isEmpty;
    previousEnd = end;
    start = end + (text[end] === '\r' ? 2 : 1);
  }
  return edits;
});
