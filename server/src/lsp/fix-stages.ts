// An editor's edit cannot give a file its mode or encoding, and reaches the disk only when it is
// saved. So the server writes some of a fix itself, before or after that edit.
import { readIfPossible, textAfter, type FileEdit, type Host } from '../core';
import { withLikes } from '../node/save';
import type { OpenDocuments } from './open-documents';

export interface Stages {
  /** Written to the disk before the edit. */
  readonly before: readonly FileEdit[];
  readonly edit: readonly FileEdit[];
  /** Written to the disk once the edit is saved. */
  readonly after: readonly FileEdit[];
}

const replacing = ({ path, source }: FileEdit, text: string): FileEdit => ({
  path,
  source,
  edits: [{ span: { start: 0, end: source?.text.length ?? 0 }, text }],
});

/** For a file that cannot be deleted yet: its text is on no disk, or on the disk only there. */
export const emptiedIfDeleted = (change: FileEdit): FileEdit =>
  change.isDeleted ? replacing(change, '') : change;

/** The change was made from what the editor shows, and is to replace the file's own bytes. */
const overDisk = (disk: Host, change: FileEdit): FileEdit =>
  change.isRecoded
    ? {
        ...replacing({ ...change, source: readIfPossible(disk, change.path) }, textAfter(change)),
        isRecoded: true,
      }
    : change;

const needsServer = ({ source, isRecoded }: FileEdit): boolean => !source || !!isRecoded;

/** For our extension, which saves the edit and reports an undo. */
export function stagesForExtension(
  openDocuments: OpenDocuments,
  disk: Host,
  given: readonly FileEdit[],
): Stages {
  const changes = withLikes(given).map((change) =>
    openDocuments.isUnsaved(change.path) ? emptiedIfDeleted(change) : change,
  );
  if (changes.every(({ source }) => !source)) {
    // Undo needs an edit to take back.
    const before = changes.map((change) => ({ ...change, edits: [] }));
    const source = { text: '', isUtf8: true };
    return { before, edit: changes.map((change) => ({ ...change, source })), after: [] };
  }
  return {
    before: changes.filter(needsServer).map((change) => overDisk(disk, change)),
    edit: changes.filter((change) => !needsServer(change) && !change.isDeleted),
    after: changes.filter(({ isDeleted }) => isDeleted),
  };
}

/** For any other editor, which may save its documents in any order, or never. */
export function stagesForEditor(
  openDocuments: OpenDocuments,
  disk: Host,
  given: readonly FileEdit[],
): Stages {
  const changes = withLikes(given);
  const isClosedDestination = (change: FileEdit): boolean =>
    change !== changes.at(-1) &&
    !change.isDeleted &&
    !change.renamedFrom &&
    !openDocuments.documentAt(disk, change.path) &&
    change.edits.every(({ span }) => !change.source?.text.slice(span.start, span.end).trim());
  const before = changes.filter((change) => needsServer(change) || isClosedDestination(change));
  const edit = changes.filter((change) => !before.includes(change));
  const canDelete = edit.every(
    ({ path, isDeleted }) => isDeleted && !openDocuments.isUnsaved(path),
  );
  return {
    before: before.map((change) => overDisk(disk, change)),
    edit: canDelete ? edit : edit.map(emptiedIfDeleted),
    after: [],
  };
}
