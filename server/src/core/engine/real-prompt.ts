// Lays the newest real prompt into an inspection, for the views. Its findings stay as they are.
import { searchGiving, withCapture } from '../analysis/captures';
import { findRecording } from '../analysis/captures/recordings';
import type { Inspection } from '../analysis/rules';
import type { Host } from '../base/files/host';
import { memoize } from '../base/memoize';
import { CAPTURE_AUTO, type CaptureFile, type Usage } from '../model/capture';

/** An inspection as the user sees it. */
export interface ShownPrompt extends Inspection {
  /** The disk as saved, on which the logs were looked for. */
  readonly logs: Host;
  readonly usage?: Usage;
}

const timeOf = ({ captured }: CaptureFile): number => captured.time ?? 0;

function withNewest(inspection: Inspection, logs: Host): Inspection {
  const { host, capture, discovery, session } = inspection;
  const support = discovery.captures;
  if (!support || capture.kind === 'off' || (capture.kind === 'used' && capture.isNamed))
    return inspection;
  const [newest] = [
    support.findLog?.(logs, session),
    support.recorder && findRecording(logs, inspection),
  ]
    .filter((each) => each !== undefined)
    .sort((a, b) => timeOf(b) - timeOf(a));
  if (!newest || (capture.kind === 'used' && timeOf(capture) > timeOf(newest))) return inspection;
  const laid = withCapture(
    { host, session, choice: CAPTURE_AUTO },
    discovery,
    searchGiving(support, newest, session),
  );
  if (laid.capture.kind !== 'used')
    return capture.kind === 'used' ? inspection : { ...inspection, ...laid };
  return { ...inspection, ...laid, assembly: laid.discovery.assemble(session) };
}

/** Kept with the inspection: the logs outlive it, and would keep every keystroke's in memory. */
const shownByLogs = memoize<Inspection, WeakMap<Host, ShownPrompt>>(() => new WeakMap());

function shownWith(inspection: Inspection, logs: Host): ShownPrompt {
  const shown = withNewest(inspection, logs);
  const { capture, discovery } = shown;
  const logged = capture.kind === 'used' ? capture.captured.usage : undefined;
  const usage =
    logged ?? (capture.kind === 'off' ? undefined : discovery.captures?.findUsage?.(logs));
  return { logs, usage, ...shown };
}

export function withRealPrompt(inspection: Inspection, logs: Host): ShownPrompt {
  const known = shownByLogs(inspection);
  const shown = known.get(logs) ?? shownWith(inspection, logs);
  known.set(logs, shown);
  return shown;
}
