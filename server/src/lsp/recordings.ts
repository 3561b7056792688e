import type { CancellationToken } from 'vscode-languageserver/node';
import type { Inspection } from '../core';
import { prepareRecording, RecordError } from '../node/record';
import type { RecordOutcome } from '../protocol';

/** With no token it only says what it would run. */
export async function record(
  inspection: Inspection,
  token?: CancellationToken,
): Promise<RecordOutcome> {
  try {
    const recording = prepareRecording(inspection);
    const cancel = new AbortController();
    token?.onCancellationRequested(() => cancel.abort());
    if (token) await recording.run(cancel.signal);
    return { announcement: recording.announcement, caveats: recording.caveats };
  } catch (error) {
    if (error instanceof RecordError) return { refusal: error.message };
    throw error;
  }
}
