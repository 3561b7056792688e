import type { Edit, Entry, Layout, Track } from './layout';
import { logsIn } from './logs';
import { comparable } from './parts';
import { restlessLines, rewriteOf } from './rewrites';
import type { Version } from './versions';

/** One section through time. Its changes are indexes of the versions that they led to. */
export interface Thread {
  /** Several for a log whose entries have headings. */
  readonly tracks: ReadonlySet<Track>;
  /** Set when it is only the lines with these keys, in a section that otherwise stays. */
  readonly lineKeys?: ReadonlySet<string>;
  readonly isLog: boolean;
  readonly changes: readonly number[];
  /** The changes in which it spoilt the cached part of the prompt. */
  readonly misses: readonly number[];
}

interface Event {
  readonly at: number;
  readonly edit: Edit;
  readonly isMiss: boolean;
}

/** As a share of its edits. */
const ENTRIES_IN_A_LOG = 0.6;

function cachedText(layout: Layout, entry: Entry | undefined): string {
  const sheet = entry && layout.get(entry.path);
  if (!sheet || sheet.cachedEnd <= entry.part.start) return '';
  const { start, end, text } = entry.part;
  const above = sheet.file.source?.text.slice(start, sheet.cachedEnd) ?? '';
  return `${entry.path}\n${end <= sheet.cachedEnd ? text : comparable(above)}`;
}

function eventsByTrack(versions: readonly Version[]): Map<Track, Event[]> {
  const events = new Map<Track, Event[]>();
  for (const [at, { edits, layout, stablePrint }] of versions.entries()) {
    const earlier = versions[at - 1];
    if (!earlier) continue;
    for (const edit of edits) {
      const isMiss =
        stablePrint !== earlier.stablePrint &&
        cachedText(earlier.layout, edit.before) !== cachedText(layout, edit.after);
      const event = { at, edit, isMiss };
      if (!events.get(edit.track)?.push(event)) events.set(edit.track, [event]);
    }
  }
  return events;
}

const timesOf = (events: readonly Event[]): number[] =>
  [...new Set(events.map(({ at }) => at))].sort((a, b) => a - b);

const threadOf = (tracks: ReadonlySet<Track>, events: readonly Event[], isLog = false): Thread => ({
  tracks,
  isLog,
  changes: timesOf(events),
  misses: timesOf(events.filter(({ isMiss }) => isMiss)),
});

function threadsOfTrack(track: Track, events: readonly Event[]): Thread[] {
  const tracks = new Set([track]);
  const edits = events.map(({ edit }) => edit);
  const entries = edits.filter((edit) => edit.after?.part.isLog || rewriteOf(edit).isEntry);
  const isLog = entries.length > 1 && entries.length >= ENTRIES_IN_A_LOG * edits.length;
  const lineKeys = isLog ? undefined : restlessLines(edits);
  if (!lineKeys) return [threadOf(tracks, events, isLog)];

  const touching = (isRestless: boolean): Event[] =>
    events.filter(({ edit }) => {
      const { touched = [] } = rewriteOf(edit);
      return touched.length > 0
        ? touched.some((key) => lineKeys.has(key) === isRestless)
        : !isRestless;
    });
  return [{ ...threadOf(tracks, touching(true)), lineKeys }, threadOf(tracks, touching(false))];
}

/** The sections that changed, those that spoilt the cache most often first. */
export function threadsOf(versions: readonly Version[]): Thread[] {
  const events = eventsByTrack(versions);
  const eventsOf = (track: Track): Event[] => events.get(track) ?? [];
  const logs = logsIn(versions, (track) => eventsOf(track).length);
  const entries = new Set(logs.flatMap((log) => [...log]));
  return [
    ...logs.map((log) => threadOf(log, [...log].flatMap(eventsOf), true)),
    ...[...events].flatMap(([track, own]) =>
      entries.has(track) ? [] : threadsOfTrack(track, own),
    ),
  ]
    .filter(({ changes }) => changes.length > 0)
    .sort((a, b) => b.misses.length - a.misses.length || b.changes.length - a.changes.length);
}
