import { setTimeout } from 'node:timers/promises';
import type { Connection } from 'vscode-languageserver/node';
import type { Pause } from '../core';

/** Long work gives way this often, so that a keystroke never waits for more. */
const SLICE_MS = 4;

/** Runs long work under the editor's progress display. Cancelling there aborts it, as `signal` does. */
export async function withProgress<Result>(
  connection: Connection,
  title: string,
  given: AbortSignal,
  work: (pause: Pause, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const progress = await connection.window.createWorkDoneProgress();
  const cancelled = new AbortController();
  progress.token.onCancellationRequested(() => cancelled.abort());
  const signal = AbortSignal.any([given, cancelled.signal]);
  let resumed = performance.now();
  let shown = 0;
  async function pause(done: number): Promise<void> {
    if (performance.now() - resumed > SLICE_MS) {
      const percentage = 10 * Math.floor(10 * done);
      if (percentage > shown) progress.report((shown = percentage));
      // A timer lets a message go through all its turns of the event loop; an immediate, only one.
      await setTimeout(1);
      resumed = performance.now();
    }
    signal.throwIfAborted();
  }
  progress.begin(title, 0, undefined, true);
  try {
    return await work(pause, signal);
  } finally {
    progress.done();
  }
}

export const isCancellation = (error: unknown): boolean =>
  error instanceof Error && error.name === 'AbortError';
