import { FILE_HEADERS_ONLY, formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';

/** The search takes time with the square of the number of changed lines. */
const MAX_SEARCH_MS = 1500;

interface Named {
  readonly label: string;
  readonly text: string;
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const marked = (mark: string, lines: readonly string[]): string[] =>
  lines.flatMap((line) =>
    line.endsWith('\n')
      ? [mark + line.slice(0, -1)]
      : [mark + line, '\\ No newline at end of file'],
  );

/** Correct, though not short: all between the first and the last changed line is replaced. */
function oneHunk(before: string, after: string): StructuredPatchHunk {
  const [earlier, later] = [linesOf(before), linesOf(after)];
  const most = Math.min(earlier.length, later.length);
  let [head, tail] = [0, 0];
  while (head < most && earlier[head] === later[head]) head++;
  while (head + tail < most && earlier.at(-1 - tail) === later.at(-1 - tail)) tail++;
  const removed = earlier.slice(head, earlier.length - tail);
  const added = later.slice(head, later.length - tail);
  return {
    oldStart: head + 1,
    oldLines: removed.length,
    newStart: head + 1,
    newLines: added.length,
    lines: [...marked('-', removed), ...marked('+', added)],
  };
}

/** Empty when the texts are the same. */
export function unifiedDiff(before: Named, after: Named, timeout = MAX_SEARCH_MS): string {
  if (before.text === after.text) return '';
  const options = { context: 3, timeout };
  const hunks = structuredPatch('', '', before.text, after.text, '', '', options)?.hunks ?? [
    oneHunk(before.text, after.text),
  ];
  const names = { oldFileName: 'before', newFileName: 'after' };
  const headers = { oldHeader: before.label, newHeader: after.label };
  return formatPatch({ ...names, ...headers, hunks }, FILE_HEADERS_ONLY);
}
