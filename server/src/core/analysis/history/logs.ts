import { hasDate } from './line-keys';
import type { FilePart } from './parts';
import type { Edit, LayoutEntry, SectionId } from './layout';
import type { Version } from './versions';

const MIN_ADDITIONS = 3;
/** More new parts than this at once are a rewrite of the file. */
const MAX_AT_ONCE = 6;
/** Its coming, a correction or two, and its going. */
const MAX_EDITS = 4;

interface Addition {
  readonly entry: LayoutEntry;
  readonly version: Version;
}

function newEntries({ edits }: Version, earlier: Version): Edit[] {
  const added = edits.filter(
    ({ before, after }) => !before && earlier.layout.has(after?.path ?? ''),
  );
  return added.filter(
    ({ after }) => added.filter((other) => other.after?.path === after?.path).length <= MAX_AT_ONCE,
  );
}

const isDated = ({ text }: FilePart): boolean => text.split(/\n+/, 2).some(hasDate);

/** Rules and standing facts are added one by one too. A log's entries are dated, or old ones go. */
function isLog(additions: readonly Addition[], last: Version | undefined): boolean {
  const countOf = (some: readonly Addition[]): number =>
    new Set(some.map(({ version }) => version)).size;
  const kept = new Set(
    [...(last?.layout.values() ?? [])].flatMap(({ entries }) =>
      entries.map((one) => one.sectionId),
    ),
  );
  const all = countOf(additions);
  const dated = countOf(additions.filter(({ entry }) => isDated(entry.part)));
  const gone = countOf(additions.filter(({ entry }) => !kept.has(entry.sectionId)));
  return all >= MIN_ADDITIONS && (2 * dated > all || gone >= MIN_ADDITIONS);
}

/** The runs of entries that were added one beside another, and then left alone. */
export function logsIn(
  versions: readonly Version[],
  editsOf: (sectionId: SectionId) => number,
): Set<SectionId>[] {
  const runs = new Map<SectionId, Set<SectionId>>();
  const additions = new Map<SectionId, Addition>();
  for (const [index, version] of versions.entries()) {
    const earlier = versions[index - 1];
    for (const { sectionId, after } of earlier ? newEntries(version, earlier) : []) {
      if (!after || editsOf(sectionId) > MAX_EDITS) continue;
      const entries = version.layout.get(after.path)?.entries ?? [];
      const at = entries.indexOf(after);
      const beside = [entries[at - 1], entries[at + 1]].flatMap((entry) => [
        ...((entry && runs.get(entry.sectionId)) ?? []),
      ]);
      const run = new Set([...beside, sectionId]);
      for (const member of run) runs.set(member, run);
      additions.set(sectionId, { entry: after, version });
    }
  }
  return [...new Set(runs.values())].filter((run) =>
    isLog(
      [...run].flatMap((sectionId) => additions.get(sectionId) ?? []),
      versions.at(-1),
    ),
  );
}
