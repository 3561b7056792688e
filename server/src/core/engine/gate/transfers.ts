// Which file's text a fix puts into which. It is read from the edits, so no provider can forget to say.
import { textAt } from '../../base/text/spans';
import type { FileEdit, TextEdit } from '../../model/fix';

export interface Transfer {
  readonly from: string;
  readonly to: FileEdit;
}

/** A move may indent or escape a line, and correct its links. */
const wordsOf = (text: string): string =>
  text.replace(/\]\([^)\n]*\)|\\[nrt]/g, '').replace(/[^\p{L}\p{N}]+/gu, '');

/** Whether the edit only puts another path or word in the place of one. */
export const isRespelling = ({ source }: FileEdit, { span, text }: TextEdit): boolean =>
  /^\S+$/.test(text) && !/\s/.test(textAt(source?.text ?? '', span));

function removedLines(change: FileEdit): string[] {
  const { source: { text = '' } = {}, edits, isDeleted } = change;
  const removals = edits.filter((edit) => !isRespelling(change, edit));
  return (isDeleted ? [text] : removals.map(({ span }) => textAt(text, span)))
    .flatMap((each) => each.split(/\n|\\n/))
    .map(wordsOf)
    .filter(Boolean);
}

export function transfersIn(changes: readonly FileEdit[]): Transfer[] {
  const donors = changes
    .filter(({ isRecoded }) => !isRecoded)
    .map((change) => ({ change, lines: removedLines(change) }))
    .filter(({ lines }) => lines.length > 0);
  return changes.flatMap((to) => {
    const added = wordsOf(to.edits.map(({ text }) => text).join('\n'));
    const had = donors.length > 0 ? wordsOf(to.source?.text ?? '') : '';
    const isNews = (line: string): boolean => added.includes(line) && !had.includes(line);
    const origins = donors
      .filter(
        ({ change, lines }) => change !== to && (change.path === to.like || lines.some(isNews)),
      )
      .map(({ change }) => change.renamedFrom ?? change.path);
    return [...origins, ...(to.renamedFrom ? [to.renamedFrom] : [])].map((from) => ({ from, to }));
  });
}
