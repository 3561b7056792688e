import type { Connection } from 'vscode-languageserver/node';
import type { History, Target } from '../core';
import { Chronicle } from './chronicle';
import type { Settings } from './settings';
import type { Window } from './window';

const keyOf = ({ harness, workspace }: Target): string => `${harness.id} ${workspace.folder}`;

/** A save that fails is never said to be done. */
const LONGEST_SAVE_MS = 5000;

/** Keeps the history of each workspace in a window. A keystroke never reaches it. */
export class Historian {
  private readonly chronicles = new Map<string, Chronicle>();
  private isStale = true;
  private isSaved = false;
  private savingUntil = 0;

  constructor(
    private readonly connection: Connection,
    private readonly window: Window,
    private readonly settings: Settings,
    private readonly onChange: () => void,
  ) {}

  historyOf(target: Target): History | undefined {
    return this.chronicles.get(keyOf(target))?.history;
  }

  /** The disk or the settings may have changed. */
  invalidate(): void {
    this.isStale = true;
  }

  /** A watcher can tell of the user's own save before the editor says that it is done. */
  willSave(): void {
    this.savingUntil = Date.now() + LONGEST_SAVE_MS;
  }

  didSave(): void {
    this.savingUntil = 0;
    this.isSaved = true;
  }

  update(): void {
    if (!this.isStale) return;
    const { window, chronicles } = this;
    const isOwnSave = this.isSaved || Date.now() < this.savingUntil;
    this.isStale = false;
    this.isSaved = false;
    const wanted = window
      .workspaces()
      .filter(({ root }) => !window.isUntrusted && this.settings.isOn(root, 'history'))
      .map(({ inspection }) => inspection);
    for (const [key, chronicle] of chronicles) {
      if (wanted.some((inspection) => keyOf(inspection) === key)) continue;
      chronicle.stop();
      chronicles.delete(key);
      this.onChange();
    }
    for (const today of wanted) {
      const chronicle =
        chronicles.get(keyOf(today)) ?? new Chronicle(this.connection, this.onChange);
      chronicles.set(keyOf(today), chronicle);
      chronicle.note(today, { files: window.disk, date: new Date(), isCommit: false }, isOwnSave);
    }
  }

  /** Resolves once that workspace's history is up to date, if it has one. */
  async catchUp(target: Target): Promise<void> {
    this.chronicles.get(keyOf(target))?.resume();
    this.invalidate();
    this.update();
    await this.chronicles.get(keyOf(target))?.settled;
  }
}
