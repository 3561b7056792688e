import type { Connection } from 'vscode-languageserver/node';
import {
  extended,
  historyOf,
  readIfPossible,
  settingsHashOf,
  type History,
  type Host,
  type Inspection,
  type Snapshot,
} from '../core';
import { headStampOf } from '../node/git/head';
import { noHistoryBecause, readHistory, repositoryRootOf } from '../node/git/history';
import { isCancellation, withProgress } from './progress';

const MAX_SEEN = 100;
/** Saves that come closer than this while the user types are one change. */
const ONE_SITTING_MS = 60_000;
const CANCELLED = 'Reading the commits was cancelled.';

/** A program that rewrites a file empties or removes it first, and a watcher can tell of that. */
const lacksAFile = ({ versions }: History, host: Host): boolean =>
  [...(versions.at(-1)?.layout ?? [])].some(
    ([path, { file }]) => file.source?.text && !readIfPossible(host, path)?.text,
  );

/** One workspace's commits, and the changes to its files since they were read. */
export class WorkspaceHistory {
  history?: History;
  private isCancelled = false;
  /** The changes on disk since HEAD last moved. Those before are in the commits, or were no edits. */
  private seen: Snapshot[] = [];
  /** The last moment, if the user typed it. */
  private typed?: Snapshot;
  /** The last look at the disk, if it lacked a file. If the next does too, that has really gone. */
  private doubted?: Snapshot['files'];
  /** The look at the disk that found HEAD moved. It may have read the files before git wrote them. */
  private atMove?: Snapshot;
  /** What the history was replayed with, or is being. Other settings or commits make another. */
  private run?: {
    settingsHash: string;
    head?: string;
    today: Inspection;
    stop: AbortController;
    isDone?: boolean;
  };
  private queue = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly onChange: () => void,
  ) {}

  /** Takes note of the disk as it is now. The work is done in the background. */
  note(today: Inspection, snapshot: Snapshot, isTyped: boolean): void {
    const settingsHash = settingsHashOf(today);
    const top = repositoryRootOf(today);
    const head = top && headStampOf(today.host, top);
    if (settingsHash !== this.run?.settingsHash || head !== this.run.head) {
      this.stop();
      if (this.run && head !== this.run.head) {
        this.seen = [];
        this.typed = undefined;
        this.atMove = snapshot;
      }
      this.run = { settingsHash, head, today, stop: new AbortController() };
    }
    const { run } = this;
    this.queue = this.queue
      .then(async () => {
        const history = run.isDone ? this.history : await this.replayed(run.today, run.stop.signal);
        if (!history || run.stop.signal.aborted) return;
        run.isDone = true;
        const next = this.withSnapshot(run.today, history, snapshot, isTyped);
        if (next === this.history) return;
        this.history = next;
        this.onChange();
      })
      .catch((error: Error) => this.connection.console.error(error.stack ?? error.message));
  }

  /** For a user who asks for the history, having cancelled it earlier. */
  resume(): void {
    if (this.isCancelled) this.run = undefined;
    this.isCancelled = false;
  }

  stop(): void {
    this.run?.stop.abort();
  }

  /** Resolves once all that was noted is in the history. */
  get settled(): Promise<void> {
    return this.queue;
  }

  private async replayed(today: Inspection, stop: AbortSignal): Promise<History | undefined> {
    const commits = stop.aborted ? undefined : await this.committed(today, stop);
    return commits && this.seen.reduce((history, each) => extended(today, history, each), commits);
  }

  private async committed(today: Inspection, stop: AbortSignal): Promise<History | undefined> {
    if (this.isCancelled) return historyOf([], [CANCELLED]);
    try {
      if (!repositoryRootOf(today)) return await readHistory(today);
      return await withProgress(this.connection, 'Reading prompt history', stop, (pause, signal) =>
        readHistory(today, { pause, signal }),
      );
    } catch (error) {
      if (stop.aborted) return undefined;
      this.isCancelled = isCancellation(error);
      return this.isCancelled ? historyOf([], [CANCELLED]) : noHistoryBecause(error);
    }
  }

  private withSnapshot(
    today: Inspection,
    history: History,
    snapshot: Snapshot,
    isTyped: boolean,
  ): History {
    const { files } = snapshot;
    const isDoubtful =
      (this.doubted ?? files) === files && lacksAFile(history, { ...today.host, files });
    this.doubted = isDoubtful ? files : undefined;
    if (isDoubtful) return history;
    const { typed } = this;
    const isOneSitting =
      isTyped &&
      typed !== undefined &&
      snapshot.date.getTime() - typed.date.getTime() < ONE_SITTING_MS;
    const replaces = isOneSitting || (this.seen.length > 0 && this.seen.at(-1) === this.atMove);
    const next = extended(today, history, snapshot, replaces);
    if (next === history) return history;
    this.seen = [...this.seen.slice(1 - MAX_SEEN, replaces ? -1 : undefined), snapshot];
    const isChange = next.versions.length > 1 && next.versions.at(-1)?.since === snapshot.date;
    this.typed = isTyped && isChange ? snapshot : undefined;
    return next;
  }
}
