// Where `record` keeps a real prompt, and in what form.
import type { Host } from '../../base/files/host';
import { stateFolderOf } from '../../base/files/state-folder';
import { sha256 } from '../../base/text/sha256';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Captured, CaptureFile, Selector } from '../../model/capture';
import { readCapture } from './read';
import { fieldOf } from './requests';

const FORMAT = 1;
const RECORDING = 'recording';

/** One for each prompt that differs: by harness, folder, agent and kind of session. */
export function recordingPathOf({
  host,
  harness,
  workspace,
  discovery,
  session,
}: ResolvedPrompt): string {
  const folder = discovery.chain?.workingFolder ?? workspace.folder;
  const key = sha256(
    JSON.stringify([
      folder,
      discovery.agents?.active,
      session,
      discovery.captures?.recorder?.variant,
    ]),
    16,
  );
  return host.path.join(stateFolderOf(host), 'captures', `${harness.id}-${key}.json`);
}

export const recordingText = (captured: Captured): string =>
  JSON.stringify({
    promptInspectorRecording: FORMAT,
    captured: { ...captured, format: RECORDING },
  });

const isTexts = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === 'string');

export const RECORDINGS: Selector = {
  key: RECORDING,
  read(record) {
    const isOurs = fieldOf(record, 'promptInspectorRecording') === FORMAT;
    const captured = fieldOf(record, 'captured');
    return isOurs && isTexts(fieldOf(captured, 'blocks')) ? (captured as Captured) : undefined;
  },
};

export function findRecording(logs: Host, prompt: ResolvedPrompt): CaptureFile | undefined {
  const path = recordingPathOf(prompt);
  const captured = readCapture(logs, path, [RECORDINGS]);
  return 'error' in captured || captured.format !== RECORDING ? undefined : { path, captured };
}
