import * as vscode from 'vscode';
import type { FixFile, PreparedFix, Stage } from '../../../server/src/protocol';
import { asPlainMessage } from '../messages';
import type { Server } from '../server';
import {
  addUndoStop,
  closeTabs,
  documentAt,
  encodingOf,
  exists,
  holds,
  nameOf,
  open,
  reload,
  reveal,
  save,
} from './documents';

const MAX_UNDOABLE = 50;
const NO_SERVER = 'The fix was not saved, as the server is not running.';
const SAVE_AND_APPLY = 'Save and Apply';

interface AppliedFix {
  readonly id: string;
  readonly files: readonly FixFile[];
  /** The files that hold typing which the user has not saved. */
  readonly unsaved: Set<FixFile>;
  /** That of a re-saved file, before the fix. */
  readonly encoding?: string;
  isUndone: boolean;
}

/** Ends a fix, with a message for the user. */
class Stop extends Error {}

const isInEditor = ({ action }: FixFile): boolean => action === 'edit' || action === 'recode';
const isDestination = ({ newText, before, after }: FixFile): boolean =>
  !!newText || before === after;
const keepsText = ({ action, uri, oldUri, before, after }: FixFile): boolean =>
  action === 'recode' || (uri === oldUri && before === after);
const namesOf = (files: readonly FixFile[]): string => files.map(nameOf).join(', ');

/**
 * Applies every fix by one rule. Its files are saved, destinations first, except one that holds the
 * user's own unsaved typing. Undo and Redo are saved in the same way.
 */
export class Fixes implements vscode.Disposable {
  /** Newest first. */
  private applied: AppliedFix[] = [];
  private queue = Promise.resolve();
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)),
    vscode.workspace.onDidSaveTextDocument((document) => {
      for (const { unsaved } of this.applied) {
        for (const file of unsaved) if (documentAt(file.uri) === document) unsaved.delete(file);
      }
    }),
  );

  constructor(private readonly server: Server) {}

  /** `news` is said once it is applied. */
  apply(id: string, news?: string): Promise<void> {
    return this.inTurn(async () => {
      const prepared = await this.server.request('promptInspector/prepareFix', { id });
      if (!prepared) throw new Stop(NO_SERVER);
      if ('refusal' in prepared) throw new Stop(prepared.refusal);
      const { files } = prepared;
      const unsaved = files.filter(({ oldUri }) => documentAt(oldUri)?.isDirty);
      // Text may leave a file only once it is on the disk somewhere else.
      const blocking = unsaved.filter(
        (file) => file.action !== 'edit' || (file !== files.at(-1) && isDestination(file)),
      );
      if (blocking.length > 0) return void this.askToSave(blocking, id, news);

      const encoding = encodingOf(documentAt(files[0]?.uri ?? ''));
      const fix = { id, files, unsaved: new Set(unsaved), encoding, isUndone: false };
      await this.edit(fix, prepared);
      this.applied = [fix, ...this.applied].slice(0, MAX_UNDOABLE);
      await this.finish(fix).finally(() => reveal(files));
      this.report(fix, news ?? prepared.news);
    });
  }

  whenIdle(): Promise<void> {
    return this.queue;
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.queue.then(task).catch((error: unknown) => {
      if (!(error instanceof Stop)) throw error;
      void vscode.window.showWarningMessage(asPlainMessage(error.message));
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async askToSave(files: readonly FixFile[], id: string, news?: string): Promise<void> {
    const message = `This fix must save ${namesOf(files)}, with your unsaved changes.`;
    if (!(await vscode.window.showWarningMessage(asPlainMessage(message), SAVE_AND_APPLY))) return;
    for (const { oldUri } of files) {
      const document = documentAt(oldUri);
      if (document?.isDirty && !(await document.save())) return;
    }
    await this.apply(id, news);
  }

  private async write({ id }: AppliedFix, stage: Stage, isUndo = false): Promise<void> {
    const result = await this.server.request('promptInspector/writeFix', { id, stage, isUndo });
    if (result !== 'done') throw new Stop(result?.refusal ?? NO_SERVER);
  }

  private async edit(fix: AppliedFix, { edit, files }: PreparedFix): Promise<void> {
    await this.write(fix, 'before');
    const edited = files.filter(({ action }) => action === 'edit');
    try {
      // The editor reads a closed file only now, and may hold one that the server never hears of.
      const documents = await Promise.all(edited.map(({ oldUri }) => open(oldUri)));
      const stale = edited.filter(({ before }, index) => !holds(documents[index], before));
      if (stale.length > 0) {
        throw new Stop(`Nothing was changed. ${namesOf(stale)} has changed meanwhile. Try again.`);
      }
      if (edited.length > 0 && !(await this.server.apply(edit))) {
        throw new Stop('Nothing was changed, as the editor did not accept the edit.');
      }
    } catch (error) {
      await this.write(fix, 'before', true);
      throw error;
    }
    const own = files.filter(isInEditor);
    for (const { action, uri } of own) if (action === 'recode') await reload(uri, 'utf8');
    if (own[0] && own.every(keepsText)) await addUndoStop(own[0].uri);
  }

  private async save(fix: AppliedFix, isUndo: boolean): Promise<void> {
    const { unsaved } = fix;
    const files = isUndo ? [...fix.files].reverse() : fix.files;
    for (const file of files.filter((each) => isInEditor(each) && !unsaved.has(each))) {
      if (fix.isUndone !== isUndo) return;
      const document = documentAt(file.uri);
      if (document && !(await save(document))) {
        throw new Stop(
          `${nameOf(file)} could not be saved, so the fix stopped there. No text is lost: save that file first.`,
        );
      }
    }
  }

  private async finish(fix: AppliedFix): Promise<void> {
    await this.save(fix, false);
    if (fix.isUndone) return;
    await this.write(fix, 'after');
    for (const { action, uri } of fix.files) if (action === 'delete') await closeTabs(uri);
  }

  private report({ files, unsaved }: AppliedFix, news?: string): void {
    if (!news && files.length === 1) return;
    const deleted = files.filter(({ action }) => action === 'delete');
    const saved = files.filter((file) => !unsaved.has(file) && !deleted.includes(file));
    const sentences = [
      news,
      saved.length > 0 && `Saved ${namesOf(saved)}.`,
      deleted.length > 0 && `Deleted ${namesOf(deleted)}.`,
      unsaved.size > 0 && `Save ${namesOf([...unsaved])} yourself, as it has other changes too.`,
    ];
    void vscode.window.showInformationMessage(asPlainMessage(sentences.filter(Boolean).join(' ')));
  }

  /** An undo in only some of the files is left unsaved, since the text may then be in none. */
  private follow({ document, reason }: vscode.TextDocumentChangeEvent): void {
    if (reason === undefined) return;
    const isUndo = reason === vscode.TextDocumentChangeReason.Undo;
    const fix = this.applied.find(({ files, isUndone }) => {
      const own = files.filter(isInEditor);
      const textOf = ({ action, before, after }: FixFile): string =>
        isUndo && action === 'edit' ? before : after;
      return (
        isUndone !== isUndo &&
        own.some(({ uri }) => documentAt(uri) === document) &&
        own.every((file) => holds(documentAt(file.uri), textOf(file)))
      );
    });
    if (!fix) return;
    fix.isUndone = isUndo;
    void this.inTurn(async () => {
      if (fix.isUndone === isUndo) await (isUndo ? this.undo(fix) : this.redo(fix));
    });
  }

  private async undo(fix: AppliedFix): Promise<void> {
    await this.write(fix, 'after', true);
    await this.save(fix, true);
    // The user may have pressed Redo while that was saved.
    if (!fix.isUndone) return;
    await this.write(fix, 'before', true);
    for (const { action, uri, before } of fix.files) {
      if (action === 'recode') await reload(uri, fix.encoding);
      else if (!before && !(await exists(uri))) await closeTabs(uri);
    }
  }

  private async redo(fix: AppliedFix): Promise<void> {
    // A new encoding is no part of the text, so there is nothing to redo.
    if (fix.files.some(({ action }) => action === 'recode')) return;
    await this.write(fix, 'before');
    await this.finish(fix);
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
