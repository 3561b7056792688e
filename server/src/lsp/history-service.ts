import type { Connection } from 'vscode-languageserver/node';
import { readerKey, type History, type Inspection, type Snapshot, type Reader } from '../core';
import { WorkspaceHistory } from './workspace-history';
import type { EditorSettings } from './settings';
import type { ServerState } from './server-state';

/** A save that fails is never said to be done. */
const MAX_SAVE_MS = 5000;

/** Keeps the history of each workspace in a window. A keystroke never reaches it. */
export class HistoryService {
  private readonly histories = new Map<string, WorkspaceHistory>();
  private isStale = true;
  private isSaved = false;
  private savingUntil = 0;

  constructor(
    private readonly connection: Connection,
    private readonly state: ServerState,
    private readonly settings: EditorSettings,
    private readonly onChange: () => void,
  ) {}

  historyOf(reader: Reader): History | undefined {
    return this.histories.get(readerKey(reader))?.history;
  }

  /** The disk or the settings may have changed. */
  invalidate(): void {
    this.isStale = true;
  }

  /** A watcher can tell of the user's own save before the editor says that it is done. */
  willSave(): void {
    this.savingUntil = Date.now() + MAX_SAVE_MS;
  }

  didSave(): void {
    this.savingUntil = 0;
    this.isSaved = true;
  }

  update(): void {
    if (!this.isStale) return;
    const { state, histories } = this;
    const isOwnSave = this.isSaved || Date.now() < this.savingUntil;
    this.isStale = false;
    this.isSaved = false;
    const wanted = state.models
      .filter(({ options }) => this.isAllowed(options.root))
      .flatMap((model) => model.readersWithHistory.map((reader) => model.inspect(reader)));
    for (const [key, workspaceHistory] of histories) {
      if (wanted.some((inspection) => readerKey(inspection.reader) === key)) continue;
      workspaceHistory.stop();
      histories.delete(key);
      this.onChange();
    }
    for (const today of wanted) {
      const workspaceHistory =
        histories.get(readerKey(today.reader)) ??
        new WorkspaceHistory(this.connection, this.onChange);
      histories.set(readerKey(today.reader), workspaceHistory);
      workspaceHistory.note(today, this.diskNow(), isOwnSave);
    }
  }

  /** For a plan, where findings need no history and so none is kept. */
  async readOnce(today: Inspection): Promise<History | undefined> {
    if (!this.isAllowed(today.inspectOptions.root)) return undefined;
    const workspaceHistory = new WorkspaceHistory(this.connection, () => undefined);
    workspaceHistory.note(today, this.diskNow(), false);
    await workspaceHistory.settled;
    return workspaceHistory.history;
  }

  /** Resolves once that workspace's history is up to date, if it has one. */
  async catchUp(reader: Reader): Promise<void> {
    this.histories.get(readerKey(reader))?.resume();
    this.invalidate();
    this.update();
    await this.histories.get(readerKey(reader))?.settled;
  }

  private isAllowed(root: string): boolean {
    return !this.state.isUntrusted && this.settings.isOn(root, 'history');
  }

  private diskNow(): Snapshot {
    return { files: this.state.disk, date: new Date(), isCommit: false };
  }
}
