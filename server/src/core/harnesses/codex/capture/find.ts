// Rollouts are filed by date and not by folder, so each has to be asked where it was started.
import { firstRecords, parseRecord } from '../../../analysis/captures/json-lines';
import { readOnce } from '../../../analysis/captures/read';
import { fieldOf, stringAt } from '../../../analysis/captures/requests';
import type { Host, OpenFile } from '../../../base/files/host';
import { listInside, realPathOf, samePath } from '../../../base/files/paths';
import { memoize } from '../../../base/memoize';
import type { CaptureFile } from '../../../model/capture';
import type { LaunchContext } from '../launch';
import { metaOf, readRollout } from './rollout';

const MAX_ROLLOUTS = 2000;
const HEAD_BYTES = 2048;
/** Year, month, day and file. */
const LEVELS = [/^\d{4}$/, /^\d\d$/, /^\d\d$/, /^rollout-.*\.jsonl$/];

/** A name starts with the time at which its conversation did. */
function* newestFirst(logs: Host, path: string, [level, ...below] = LEVELS): Generator<string> {
  if (!level) return yield path;
  const names = listInside(logs, path).flatMap(({ name }) => (level.test(name) ? name : []));
  for (const name of names.sort().reverse()) {
    yield* newestFirst(logs, logs.path.join(path, name), below);
  }
}

/** A subagent has another prompt, and a fork has one that is older than it says. */
const isOwnConversation = (meta: unknown): boolean =>
  typeof fieldOf(meta, 'source') !== 'object' &&
  (stringAt(meta, 'thread_source') ?? 'user') === 'user' &&
  !fieldOf(meta, 'forked_from_id');

function isWanted(file: OpenFile, isHere: (cwd: unknown) => boolean): boolean {
  // The first record is long, and most are of other folders.
  const early = /"cwd":("(?:[^"\\]|\\.)*")/.exec(file.slice(0, HEAD_BYTES).toString())?.[1];
  if (early !== undefined && !isHere(parseRecord(early))) return false;
  const meta = metaOf(firstRecords(file).next().value);
  return isHere(fieldOf(meta, 'cwd')) && isOwnConversation(meta);
}

function search(logs: Host, folder: string, cwd: string): CaptureFile | undefined {
  const spellings = [cwd, realPathOf(logs, cwd)];
  const isHere = (stated: unknown): boolean =>
    typeof stated === 'string' && spellings.some((each) => samePath(logs, each, stated));
  let left = MAX_ROLLOUTS;
  for (const path of newestFirst(logs, folder)) {
    const captured = readOnce(logs, path, `rollout of ${cwd}`, (file) =>
      isWanted(file, isHere) ? readRollout(file) : undefined,
    );
    if (captured && 'blocks' in captured) return { path, captured };
    if (--left === 0) break;
  }
  return undefined;
}

const foundOn = memoize<Host, Map<string, CaptureFile | undefined>>(() => new Map());

/** Searches once for each look at the disk, however many keystrokes ask. */
export function findRollout(
  logs: Host,
  { codexHome, cwd }: LaunchContext,
): CaptureFile | undefined {
  const [found, key] = [foundOn(logs), `${codexHome}\0${cwd}`];
  if (!found.has(key)) found.set(key, search(logs, logs.path.join(codexHome, 'sessions'), cwd));
  return found.get(key);
}
