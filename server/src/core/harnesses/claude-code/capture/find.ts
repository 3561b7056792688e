// Transcripts are filed by working folder, under a name that other folders may share.
import { readOnce } from '../../../analysis/captures/read';
import type { Host } from '../../../base/files/host';
import { listInside, realPathOf, samePath } from '../../../base/files/paths';
import { memoize } from '../../../base/memoize';
import type { Captured, CaptureFile } from '../../../model/capture';
import type { LaunchContext } from '../launch';
import { projectDataOf } from '../locations';
import { findPart, type Part } from './parts';
import { readTranscript } from './transcript';

const MAX_TRANSCRIPTS = 100;

/** Claude Code goes by the real path, and composes accents. */
const spellingsOf = (host: Host, cwd: string): string[] => [
  ...new Set([cwd, realPathOf(host, cwd)].flatMap((each) => [each, each.normalize()])),
];

export const isWorkingFolder = (host: Host, cwd: string, stated: string): boolean =>
  spellingsOf(host, cwd).some((each) => samePath(host, each, stated));

function lastWrittenFirst(logs: Host, { userRoot, cwd }: LaunchContext) {
  const folders = new Set(
    spellingsOf(logs, cwd).map((each) => projectDataOf(logs, userRoot, each)),
  );
  return [...folders]
    .flatMap((folder) => listInside(logs, folder).map(({ name }) => logs.path.join(folder, name)))
    .filter((path) => path.endsWith('.jsonl'))
    .map((path) => ({ path, modified: logs.files.stat(path)?.modified ?? Infinity }))
    .sort((a, b) => b.modified - a.modified)
    .slice(0, MAX_TRANSCRIPTS);
}

/** One that has only just begun, or that a script gave its own system prompt, is a last resort. */
function hasAllText({ parts = [] }: Captured): boolean {
  return (['identity', 'prompt'] as const).every((kind) => findPart(parts as Part[], kind));
}

function search(logs: Host, context: LaunchContext): CaptureFile | undefined {
  let [best, lastResort]: (CaptureFile | undefined)[] = [];
  for (const { path, modified } of lastWrittenFirst(logs, context)) {
    const time = best?.captured.time ?? -Infinity;
    // An old conversation that was resumed is written last, and still has its old prompt.
    if (modified <= time) break;
    const captured = readOnce(logs, path, 'transcript', readTranscript);
    if (!captured || 'error' in captured) continue;
    const { workspace = '', session } = captured.run ?? {};
    if (session !== 'main' || !isWorkingFolder(logs, context.cwd, workspace)) continue;
    if (!hasAllText(captured)) lastResort ??= { path, captured };
    else if ((captured.time ?? 0) > time) best = { path, captured };
  }
  return best ?? lastResort;
}

const foundOn = memoize<Host, Map<string, CaptureFile | undefined>>(() => new Map());

/** Searches once for each look at the disk, however many keystrokes ask. */
export function findTranscript(logs: Host, context: LaunchContext): CaptureFile | undefined {
  const [found, key] = [foundOn(logs), `${context.userRoot}\0${context.cwd}`];
  if (!found.has(key)) found.set(key, search(logs, context));
  return found.get(key);
}
