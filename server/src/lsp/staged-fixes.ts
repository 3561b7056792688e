import { menuTitleOf, textAfter, type FileEdit } from '../core';
import { saveChanges, type Undo } from '../node/save';
import type { FixFile, PreparedFix, Refused, Stage } from '../protocol';
import { reasonOf } from './fix-command';
import { stagesForExtension, type Stages } from './fix-stages';
import { newTextOf, type OfferedFixes } from './offered-fixes';
import type { OpenDocuments } from './open-documents';
import { toWorkspaceEdit } from './workspace-edit';

/** The server's part in the fixes that our extension applies, undoes and redoes. */
export class StagedFixes {
  private readonly byId = new Map<string, Stages & { undo: Partial<Record<Stage, Undo>> }>();

  constructor(
    private readonly openDocuments: OpenDocuments,
    private readonly offeredFixes: OfferedFixes,
  ) {}

  prepare(id: string): PreparedFix | Refused {
    const { openDocuments } = this;
    try {
      const { fix, host, disk } = this.offeredFixes.check(id);
      const stages = stagesForExtension(openDocuments, disk, fix.changes);
      this.byId.set(id, { undo: {}, ...stages });
      const fileOf = (change: FileEdit, action: FixFile['action']): FixFile => ({
        action,
        uri: openDocuments.uriOf(host, change.path),
        oldUri: openDocuments.uriOf(host, change.renamedFrom ?? change.path),
        before: change.source?.text ?? '',
        after: textAfter(change),
        newText: action === 'recode' ? undefined : newTextOf(change),
      });
      return {
        news: menuTitleOf(fix) === fix.title ? undefined : `${fix.title}.`,
        edit: toWorkspaceEdit(openDocuments, host, stages.edit),
        files: [
          ...stages.before
            .filter(({ edits }) => edits.length > 0)
            .map((change) => fileOf(change, change.isRecoded ? 'recode' : 'create')),
          ...stages.edit.map((change) => fileOf(change, 'edit')),
          ...stages.after.map((change) => fileOf(change, 'delete')),
        ],
      };
    } catch (error) {
      return { refusal: reasonOf(error) };
    }
  }

  write(id: string, stage: Stage, isUndo = false): 'done' | Refused {
    const staged = this.byId.get(id);
    if (!staged)
      return {
        refusal: 'The server has restarted since this fix was made, so nothing was saved for it.',
      };
    try {
      const undo = staged.undo[stage];
      if (isUndo) undo?.();
      staged.undo[stage] = isUndo ? undefined : (undo ?? saveChanges(staged[stage]));
      return 'done';
    } catch (error) {
      return { refusal: reasonOf(error) };
    } finally {
      this.offeredFixes.rereadDisk();
    }
  }
}
