import { lengthOf } from '../../base/text/spans';
import type { Traced } from '../../base/text/traced';
import { applyEdits, edited, type FileEdit, type TextEdit } from '../../model/fix';

/** The edits that turn a text of that length into the traced one. */
function editsFor(traced: Traced, length: number): TextEdit[] {
  const edits: TextEdit[] = [];
  let start = 0;
  let text = '';
  const replaceUpTo = (end: number): void => {
    if (start < end || text) edits.push({ span: { start, end }, text });
  };
  for (const piece of traced) {
    if (piece.kind === 'source') {
      replaceUpTo(piece.start);
      [start, text] = [piece.start + piece.text.length, ''];
    } else text += piece.text;
  }
  replaceUpTo(length);
  return edits;
}

function chain(first: FileEdit, { path, edits, isDeleted, isRecoded }: FileEdit): FileEdit {
  const { source } = first;
  const origin = first.renamedFrom ?? first.path;
  if (isDeleted) return { path: origin, source, edits: [], isDeleted };
  const between = first.isDeleted ? [] : edited(first);
  return {
    path,
    source,
    edits: editsFor(applyEdits(between, edits), source?.text.length ?? 0),
    ...(first.like && { like: first.like }),
    ...(source && origin !== path && { renamedFrom: origin }),
    ...((first.isRecoded ?? isRecoded) && { isRecoded: true }),
  };
}

const losesText = ({ edits, isDeleted = false }: FileEdit): boolean =>
  isDeleted || edits.some(({ span }) => lengthOf(span) > 0);

/**
 * Two sets of changes as one. `then` refers to the files as `first` leaves them, and the result to
 * the originals. A destination still comes before the file that the text leaves. `then` may not
 * take a name that `first` renamed a file from.
 */
export function compose(first: readonly FileEdit[], then: readonly FileEdit[]): FileEdit[] {
  const changes = [...first];
  // Backwards, so that a file that only `then` touches goes ahead of all that it came before there.
  let ahead = changes.length;
  for (const later of then.toReversed()) {
    const earlier = first.find(({ path }) => path === (later.renamedFrom ?? later.path));
    if (earlier) {
      const index = changes.indexOf(earlier);
      changes[index] = chain(earlier, later);
      ahead = Math.min(ahead, index);
    } else changes.splice(ahead, 0, later);
  }
  return changes
    .filter(({ source, isDeleted }) => source ?? !isDeleted)
    .sort((a, b) => Number(losesText(a)) - Number(losesText(b)));
}
