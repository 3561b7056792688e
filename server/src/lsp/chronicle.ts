import type { Connection } from 'vscode-languageserver/node';
import {
  extended,
  readIfPossible,
  replay,
  settingsPrintOf,
  type History,
  type Host,
  type Inspection,
  type Moment,
  type Past,
} from '../core';
import { isInRepository, noPastBecause, pastOf } from '../node/git/moments';
import { isCancellation, withProgress } from './progress';

const MOST_SEEN = 100;
/** Saves that come closer than this while the user types are one change. */
const ONE_SITTING_MS = 60_000;
const CANCELLED: Past = { moments: [], notes: ['Reading the commits was cancelled.'] };

/** A program that rewrites a file empties or removes it first, and a watcher can tell of that. */
const lacksAFile = ({ versions }: History, host: Host): boolean =>
  [...(versions.at(-1)?.layout ?? [])].some(
    ([path, { file }]) => file.source?.text && !readIfPossible(host, path)?.text,
  );

/** One workspace's commits, and the changes to its files since they were read. */
export class Chronicle {
  history?: History;
  private past?: Past;
  private seen: Moment[] = [];
  /** The last moment, if the user typed it. */
  private typed?: Moment;
  /** The last look at the disk, if it lacked a file. If the next does too, that has really gone. */
  private doubted?: Moment['files'];
  /** What the history was replayed with, or is being. Other settings make other prompts. */
  private run?: { print: string; today: Inspection; stop: AbortController; isDone?: boolean };
  private queue = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly onChange: () => void,
  ) {}

  /** Takes note of the disk as it is now. The work is done in the background. */
  note(today: Inspection, moment: Moment, isTyped: boolean): void {
    const print = settingsPrintOf(today);
    if (print !== this.run?.print) {
      this.stop();
      this.run = { print, today, stop: new AbortController() };
    }
    const { run } = this;
    this.queue = this.queue
      .then(async () => {
        const history = run.isDone ? this.history : await this.replayed(run.today, run.stop.signal);
        if (!history || run.stop.signal.aborted) return;
        run.isDone = true;
        const next = this.withMoment(run.today, history, moment, isTyped);
        if (next === this.history) return;
        this.history = next;
        this.onChange();
      })
      .catch((error: Error) => this.connection.console.error(error.stack ?? error.message));
  }

  /** For a user who asks for the history, having cancelled it earlier. */
  resume(): void {
    if (this.past === CANCELLED) this.past = this.run = undefined;
  }

  stop(): void {
    this.run?.stop.abort();
  }

  /** Resolves once all that was noted is in the history. */
  get settled(): Promise<void> {
    return this.queue;
  }

  private async replayed(today: Inspection, stop: AbortSignal): Promise<History | undefined> {
    const read: Parameters<typeof withProgress<History>>[3] = async (pause, signal) => {
      const { moments, notes } = (this.past ??= await pastOf(today, signal));
      return replay(today, { moments: [...moments, ...this.seen], notes }, pause);
    };
    const quietly = (): Promise<History> => read(() => undefined, stop);
    if (stop.aborted) return undefined;
    if (!isInRepository(today) || this.past?.moments.length === 0) return quietly();
    try {
      return await withProgress(this.connection, 'Reading prompt history', stop, read);
    } catch (error) {
      if (stop.aborted) return undefined;
      this.past = isCancellation(error) ? CANCELLED : noPastBecause(error);
      return quietly();
    }
  }

  private withMoment(
    today: Inspection,
    history: History,
    moment: Moment,
    isTyped: boolean,
  ): History {
    const { files } = moment;
    const isDoubtful =
      (this.doubted ?? files) === files && lacksAFile(history, { ...today.host, files });
    this.doubted = isDoubtful ? files : undefined;
    if (isDoubtful) return history;
    const { typed } = this;
    const replaces =
      isTyped &&
      typed !== undefined &&
      moment.date.getTime() - typed.date.getTime() < ONE_SITTING_MS;
    const next = extended(today, history, moment, replaces);
    if (next === history) return history;
    this.seen = [...this.seen.slice(1 - MOST_SEEN, replaces ? -1 : undefined), moment];
    const isChange = next.versions.length > 1 && next.versions.at(-1)?.since === moment.date;
    this.typed = isTyped && isChange ? moment : undefined;
    return next;
  }
}
