// Replays a workspace's past through its harness. Each prompt is split into parts (`parts.ts`),
// which are followed from one to the next (`layout.ts`) and gathered by section (`section-histories.ts`).
import type { SourceText } from '../../base/text/source';
import type { ResolvedPrompt } from '../../contract/harness';
import { memoize } from '../../base/memoize';
import { sum } from '../../base/sum';
import { follow, type PromptLayout } from './layout';
import { placeOf, type SectionPlace } from './places';
import { sectionHistoriesOf, type SectionHistory } from './section-histories';
import { append, periodAt, type Snapshot, type PromptPeriod, type Version } from './versions';

export const MAX_COMMITS = 200;
/** Findings are about what changes now, so whoever wants only those reads no more than this. */
export const RECENT_COMMITS = 100;
const MAX_VERSIONS = 300;
/** In characters read, with each file counting for a few more. It bounds time and memory. */
const MAX_WORK = 20_000_000;
const WORK_PER_FILE = 200;

export interface History {
  /** Oldest first. Each differs from the one before. */
  readonly versions: readonly Version[];
  readonly sectionHistories: readonly SectionHistory[];
  /** What is missing from it, as sentences. */
  readonly notes: readonly string[];
}

export interface RuleContext extends ResolvedPrompt {
  /** Absent until it has been read, and where it is not wanted. */
  readonly history?: History;
}

/** Awaited between steps of long work, with the share that is done. It throws to cancel. */
export type Pause = (done: number) => Promise<void> | void;

export const historyOf = (
  versions: readonly Version[],
  notes: readonly string[] = [],
): History => ({
  versions,
  sectionHistories: sectionHistoriesOf(versions),
  notes,
});

interface CommitLog {
  /** Oldest first. */
  readonly snapshots: readonly Snapshot[];
  readonly notes: readonly string[];
}

/** A second search for commits finds most of the first one's again. */
const periodsOf = memoize((today: ResolvedPrompt) =>
  memoize((snapshot: Snapshot) => periodAt(today, snapshot)),
);

/** When the snapshots are too much to read, the oldest are left out. */
export async function replay(
  today: ResolvedPrompt,
  { snapshots, notes }: CommitLog,
  pause: Pause,
): Promise<History> {
  const periods: PromptPeriod[] = [];
  const seen = new Set<SourceText | undefined>();
  let work = 0;
  for (const [index, snapshot] of snapshots.toReversed().entries()) {
    if (work > MAX_WORK) {
      notes = [...notes, `These files are large, so only the last ${index} revisions are read.`];
      break;
    }
    await pause(index / snapshots.length / 2);
    const period = periodsOf(today)(snapshot);
    if (!period) continue;
    periods.unshift(period);
    const sources = period.prompt.assembly.files.map(({ source }) => source);
    work += sum(
      sources.map((one) => WORK_PER_FILE + (seen.has(one) ? 0 : (one?.text.length ?? 0))),
    );
    for (const source of sources) seen.add(source);
  }

  const versions: Version[] = [];
  for (const [index, period] of periods.entries()) {
    await pause((1 + index / periods.length) / 2);
    append(versions, period);
  }
  return historyOf(versions, notes);
}

/** With a later snapshot added, or put in the last one's place. The same if that changes nothing. */
export function extended(
  today: ResolvedPrompt,
  history: History,
  snapshot: Snapshot,
  replaces = false,
): History {
  const period = periodAt(today, snapshot);
  if (!period || period.wholeHash === history.versions.at(-1)?.wholeHash) return history;
  const versions = history.versions.slice(1 - MAX_VERSIONS, replaces ? -1 : undefined);
  append(versions, period);
  return historyOf(versions, history.notes);
}

/** The part that findings rest on, so that they are the same however much more was read. */
export const recentOf = memoize((history: History): History => {
  let commits = 0;
  const start = history.versions.findLastIndex(
    (each) => (commits += each.commits) >= RECENT_COMMITS,
  );
  return start > 0 ? historyOf(history.versions.slice(start), history.notes) : history;
});

export const changesIn = ({ versions }: History): number => Math.max(0, versions.length - 1);

/** The indexes of the versions whose stable part differs from the one before. */
export const missesIn = ({ versions }: History): number[] =>
  versions.flatMap(({ stableHash }, at) =>
    at > 0 && stableHash !== versions[at - 1]?.stableHash ? at : [],
  );

/** Whether it has changed in the newer half of the history, and so is likely to again. */
export const isActive = (history: History, { changes }: SectionHistory): boolean =>
  2 * (changes.at(-1) ?? 0) > changesIn(history);

/** The layout of any prompt that came after the history, such as one with unsaved edits. */
export const layoutAfter = ({ versions }: History, { assembly }: ResolvedPrompt): PromptLayout =>
  follow(versions.at(-1)?.layout ?? new Map(), assembly).layout;

export interface PlacedHistory extends SectionPlace {
  readonly sectionHistory: SectionHistory;
}

/** The sections of this prompt that have changed, in the order of their histories. */
export function sectionsChangedIn(history: History, prompt: ResolvedPrompt): PlacedHistory[] {
  if (history.sectionHistories.length === 0) return [];
  const layout = layoutAfter(history, prompt);
  return history.sectionHistories.flatMap((sectionHistory) => {
    const place = placeOf(sectionHistory, layout);
    return place ? { sectionHistory, ...place } : [];
  });
}

export const changedSections = memoize((prompt: RuleContext): PlacedHistory[] =>
  prompt.history ? sectionsChangedIn(prompt.history, prompt) : [],
);
