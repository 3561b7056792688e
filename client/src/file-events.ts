import { setTimeout } from 'node:timers/promises';
import type { FileEvent } from 'vscode-languageclient/node';

const BATCH_MS = 250;

/**
 * Sends file events in batches that leave on time. The language client would hold them until the
 * disk falls quiet, so one busy log file would hide every other change.
 */
export function batchFileEvents(
  send: (changes: FileEvent[]) => Promise<void>,
): (event: FileEvent) => Promise<void> {
  const waiting: FileEvent[] = [];
  return async (event) => {
    waiting.push(event);
    if (waiting.length > 1) return;
    await setTimeout(BATCH_MS);
    await send(waiting.splice(0));
  };
}
