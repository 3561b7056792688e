// Applies a fix in any editor, with standard messages only.
import {
  MessageType,
  ShowMessageNotification,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { listOf, type FileEdit, type Host } from '../core';
import { nodeHost } from '../node/host';
import { saveChanges, SaveError } from '../node/save';
import type { Context } from './context';
import { emptiedIfDeleted, stagesForEditor } from './fix-stages';
import { FixRefusal, newTextOf } from './offered-fixes';
import { toWorkspaceEdit, whyUnsupported } from './workspace-edit';

/** The reason, for an error that is meant for the user. */
export function reasonOf(error: unknown): string {
  if (error instanceof FixRefusal || error instanceof SaveError) return error.message;
  throw error;
}

const tell = (connection: Connection, type: MessageType, message: string): void =>
  void connection.sendNotification(ShowMessageNotification.type, { type, message });

/** Why this editor could not apply the changes safely, as a sentence. */
export function whyNotInEditor(
  { state, support, offeredFixes }: Context,
  host: Host,
  changes: readonly FileEdit[],
): string | undefined {
  const { openDocuments } = state;
  const disk = nodeHost(state.disk);
  if (support.applyEdit) {
    const { edit } = stagesForEditor(openDocuments, disk, changes);
    return whyUnsupported(openDocuments, host, edit, support);
  }
  if (changes.some(({ source, isRecoded }) => isRecoded || (!source && changes.length > 1))) {
    return "This editor cannot keep a file's permissions for a language server.";
  }
  if (support.resolvesEdits) {
    return whyUnsupported(openDocuments, host, changes.map(emptiedIfDeleted), support);
  }
  if (!support.documentChanges) return 'This editor cannot check that an edit is still current.';
  const closed = changes.find(
    ({ path, renamedFrom }) => !openDocuments.documentAt(host, renamedFrom ?? path),
  );
  if (closed) return `Open ${host.path.basename(closed.renamedFrom ?? closed.path)} first.`;
  return (
    changes.map((change) => offeredFixes.whyStale(host, disk, change)).find(Boolean) ??
    whyUnsupported(openDocuments, host, changes.map(emptiedIfDeleted), support)
  );
}

/** The whole fix, for an editor that takes no edit from a command. */
export const plainEdit = (
  { state, support }: Context,
  host: Host,
  changes: readonly FileEdit[],
): WorkspaceEdit =>
  toWorkspaceEdit(state.openDocuments, host, changes.map(emptiedIfDeleted), support);

export function resolveEdit(
  connection: Connection,
  context: Context,
  id: unknown,
): WorkspaceEdit | undefined {
  try {
    const { fix, host } = context.offeredFixes.check(id);
    return plainEdit(context, host, fix.changes);
  } catch (error) {
    return void tell(connection, MessageType.Warning, reasonOf(error));
  }
}

async function apply(connection: Connection, context: Context, id: unknown): Promise<void> {
  const { state, support, offeredFixes } = context;
  const { fix, host, disk } = offeredFixes.check(id);
  const stages = stagesForEditor(state.openDocuments, disk, fix.changes);
  const edit = toWorkspaceEdit(state.openDocuments, host, stages.edit, support);
  const undo = saveChanges(stages.before);
  offeredFixes.rereadDisk();
  if (stages.edit.length > 0) {
    const result = await connection.workspace.applyEdit({ label: fix.title, edit });
    if (result?.applied === false) {
      // An editor that failed halfway may have taken the text from its source already.
      if (!result.failedChange) undo();
      offeredFixes.rereadDisk();
      throw new FixRefusal(
        `The editor did not apply the fix. ${result.failureReason ?? ''}`.trim(),
      );
    }
  }

  const names = (changes: readonly FileEdit[]): string[] =>
    changes.flatMap(({ path, edits }) => (edits.length > 0 ? host.path.basename(path) : []));
  const [saved, unsaved] = [names(stages.before), names(stages.edit)];
  const sentences = [
    saved.length > 0 && `Saved ${listOf(saved)}.`,
    stages.before.some(({ isRecoded }) => isRecoded) && 'Reload it as UTF-8.',
    unsaved.length > 0 && `Save ${unsaved.join(', then ')} to finish the fix.`,
  ].filter(Boolean);
  if (sentences.length > 0) tell(connection, MessageType.Info, sentences.join(' '));

  const [first] = fix.changes;
  const selection = first && !first.isRecoded && newTextOf(first);
  if (!selection || !support.showDocument) return;
  const uri = state.openDocuments.uriOf(host, first.path);
  // A source keeps the focus, as that is where an undo brings the text back.
  const takeFocus = fix.changes.length === 1;
  connection.window.showDocument({ uri, selection, takeFocus }).catch(() => undefined);
}

export const runFixCommand = (
  connection: Connection,
  context: Context,
  id: unknown,
): Promise<void> =>
  apply(connection, context, id).catch((error: unknown) =>
    tell(connection, MessageType.Warning, reasonOf(error)),
  );
