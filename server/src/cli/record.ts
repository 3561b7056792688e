import { prepareRecording, RecordError } from '../node/record';
import { shortPath } from './diagnostics-text';
import { inspectFirst } from './first-prompt';
import { UsageError, type CommonFlags } from './open-folder';
import { printable, printLines, printNotes } from './terminal';

export async function run(
  folder: string,
  flags: CommonFlags & { readonly timeout?: number },
): Promise<void> {
  if (flags.timeout !== undefined && !(flags.timeout > 0 && flags.timeout <= 3600)) {
    throw new UsageError('--timeout needs a number of seconds, up to 3600.');
  }
  const cancel = new AbortController();
  // The scratch folder must go, however this ends.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => cancel.abort());
  try {
    const recording = prepareRecording(inspectFirst(folder, flags));
    printLines([...recording.announcement.map(printable), 'Waiting for its first request…']);
    const file = await recording.run(cancel.signal, flags.timeout);
    printLines([`Recorded in ${shortPath(file)}. The other commands and the editor now use it.`]);
    printNotes(recording.caveats);
  } catch (error) {
    throw error instanceof RecordError ? new UsageError(error.message) : error;
  }
}
