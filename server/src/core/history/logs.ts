import type { Edit, Track } from './layout';
import type { Version } from './versions';

const FEWEST_ADDITIONS = 3;
/** More new parts than this at once are a rewrite of the file. */
const MOST_AT_ONCE = 6;
/** Its coming, a correction or two, and its going. */
const MOST_EDITS = 4;

function newEntries({ edits }: Version, earlier: Version): Edit[] {
  const added = edits.filter(
    ({ before, after }) => !before && earlier.layout.has(after?.path ?? ''),
  );
  return added.filter(
    ({ after }) =>
      added.filter((other) => other.after?.path === after?.path).length <= MOST_AT_ONCE,
  );
}

/** The runs of sections that were added one beside another, and then left alone. */
export function logsIn(
  versions: readonly Version[],
  editsOf: (track: Track) => number,
): Set<Track>[] {
  const runs = new Map<Track, Set<Track>>();
  const addedIn = new Map<Track, Version>();
  for (const [index, version] of versions.entries()) {
    const earlier = versions[index - 1];
    for (const { track, after } of earlier ? newEntries(version, earlier) : []) {
      if (!after || editsOf(track) > MOST_EDITS) continue;
      const entries = version.layout.get(after.path)?.entries ?? [];
      const at = entries.indexOf(after);
      const beside = [entries[at - 1], entries[at + 1]].flatMap((entry) => [
        ...((entry && runs.get(entry.track)) ?? []),
      ]);
      const run = new Set([...beside, track]);
      for (const member of run) runs.set(member, run);
      addedIn.set(track, version);
    }
  }
  return [...new Set(runs.values())].filter(
    (run) => new Set([...run].map((track) => addedIn.get(track))).size >= FEWEST_ADDITIONS,
  );
}
