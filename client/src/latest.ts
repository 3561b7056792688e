/**
 * Returns a trigger that runs `update`, one run at a time. Triggers during a run cause one more,
 * so fast typing never queues work and the last state is always the one shown.
 */
export function latest(update: () => Promise<void>): () => void {
  let isRunning = false;
  let isStale = false;
  async function run(): Promise<void> {
    isRunning = true;
    while (isStale) {
      isStale = false;
      // The language client has logged the failure, and the next change brings another try.
      await update().catch(() => undefined);
    }
    isRunning = false;
  }
  return () => {
    isStale = true;
    if (!isRunning) void run();
  };
}
