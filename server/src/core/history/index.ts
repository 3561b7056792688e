// Replays a workspace's past through its harness. Each prompt is split into parts (`parts.ts`),
// which are followed from one to the next (`layout.ts`) and gathered into threads (`threads.ts`).
import type { SourceText } from '../host';
import type { Subject } from '../inspect';
import { remember } from '../text/remember';
import { sum } from '../tokens';
import { follow, type Layout } from './layout';
import { placeOf, type Place } from './places';
import { threadsOf, type Thread } from './threads';
import { append, spellAt, type Moment, type Spell, type Version } from './versions';

export const MOST_COMMITS = 200;
const MOST_VERSIONS = 300;
/** In characters read, with each file counting for a few more. It bounds time and memory. */
const MOST_WORK = 20_000_000;
const WORK_PER_FILE = 200;

export interface History {
  /** Oldest first. Each differs from the one before. */
  readonly versions: readonly Version[];
  readonly threads: readonly Thread[];
  /** What is missing from it, as sentences. */
  readonly notes: readonly string[];
}

/** Awaited between steps of long work, with the share that is done. It throws to cancel. */
export type Pause = (done: number) => Promise<void> | void;

export const historyOf = (
  versions: readonly Version[],
  notes: readonly string[] = [],
): History => ({
  versions,
  threads: threadsOf(versions),
  notes,
});

export interface Past {
  /** Oldest first. */
  readonly moments: readonly Moment[];
  readonly notes: readonly string[];
}

/** When the moments are too much to read, the oldest are left out. */
export async function replay(
  today: Subject,
  { moments, notes }: Past,
  pause: Pause,
): Promise<History> {
  const spells: Spell[] = [];
  const seen = new Set<SourceText | undefined>();
  let work = 0;
  for (const [index, moment] of moments.toReversed().entries()) {
    if (work > MOST_WORK) {
      notes = [...notes, `These files are large, so only the last ${index} revisions are read.`];
      break;
    }
    await pause(index / moments.length / 2);
    const spell = spellAt(today, moment);
    if (!spell) continue;
    spells.unshift(spell);
    const sources = spell.subject.assembly.files.map(({ source }) => source);
    work += sum(
      sources.map((one) => WORK_PER_FILE + (seen.has(one) ? 0 : (one?.text.length ?? 0))),
    );
    for (const source of sources) seen.add(source);
  }

  const versions: Version[] = [];
  for (const [index, spell] of spells.entries()) {
    await pause((1 + index / spells.length) / 2);
    append(versions, spell);
  }
  return historyOf(versions, notes);
}

/** With a later moment added, or put in the last one's place. The same if that changes nothing. */
export function extended(
  today: Subject,
  history: History,
  moment: Moment,
  replaces = false,
): History {
  const spell = spellAt(today, moment);
  if (!spell || spell.wholePrint === history.versions.at(-1)?.wholePrint) return history;
  const versions = history.versions.slice(1 - MOST_VERSIONS, replaces ? -1 : undefined);
  append(versions, spell);
  return historyOf(versions, history.notes);
}

export const changesIn = ({ versions }: History): number => Math.max(0, versions.length - 1);

/** The indexes of the versions whose stable part differs from the one before. */
export const missesIn = ({ versions }: History): number[] =>
  versions.flatMap(({ stablePrint }, at) =>
    at > 0 && stablePrint !== versions[at - 1]?.stablePrint ? at : [],
  );

/** Whether it has changed in the newer half of the history, and so is likely to again. */
export const isActive = (history: History, { changes }: Thread): boolean =>
  2 * (changes.at(-1) ?? 0) > changesIn(history);

/** The layout of any prompt that came after the history, such as one with unsaved edits. */
export const layoutAfter = ({ versions }: History, { assembly }: Subject): Layout =>
  follow(versions.at(-1)?.layout ?? new Map(), assembly).layout;

export interface PlacedThread extends Place {
  readonly thread: Thread;
}

/** The sections of this prompt that have changed, in the order of their threads. */
export const changedSections = remember((subject: Subject): PlacedThread[] => {
  const { history } = subject;
  if (!history?.threads.length) return [];
  const layout = layoutAfter(history, subject);
  return history.threads.flatMap((thread) => {
    const place = placeOf(thread, layout);
    return place ? { ...place, thread } : [];
  });
});
