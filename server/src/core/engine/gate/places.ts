// Where a fix may write.
import { mayFollow, NOT_FOLLOWED } from '../../base/files/paths';
import { HARNESSES } from '../../harnesses';
import type { FileEdit } from '../../model/fix';
import type { GateContext, GateVerdict } from './verdict';

/** A link of the same name, or to a name that agents read, leads to the same instructions. */
export function checkPlaces(
  { model, host, shown }: GateContext,
  changes: readonly FileEdit[],
): GateVerdict {
  const isInstructions = (name: string): boolean =>
    HARNESSES.some(({ impliedBy }) => impliedBy?.includes(name)) ||
    model.topReaders.checked.some(({ harness }) => harness.isInstructionFile(name));
  const notes: string[] = [];
  for (const { path, renamedFrom, edits } of changes) {
    if (!mayFollow(host, model.options.root, path)) {
      return { refusal: `${shown(path)} is not written: ${NOT_FOLLOWED}.` };
    }
    const entry = host.files.stat(renamedFrom ?? path);
    if (!entry?.isLink || edits.length === 0) continue;
    const name = host.path.basename(entry.realPath);
    if (name === host.path.basename(renamedFrom ?? path)) continue;
    const link = `${shown(path)} is a link to ${shown(entry.realPath)}`;
    if (!isInstructions(name)) return { refusal: `${link}, which is another document.` };
    notes.push(link);
  }
  return { notes };
}
