import type { Edit, LayoutEntry, PromptLayout, SectionId } from './layout';
import { logsIn } from './logs';
import { comparable } from './parts';
import { restlessLines, rewriteOf } from './rewrites';
import type { Version } from './versions';

/** One section through time. Its changes are indexes of the versions that they led to. */
export interface SectionHistory {
  /** Several for a log whose entries have headings. */
  readonly sectionIds: ReadonlySet<SectionId>;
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

function cachedText(layout: PromptLayout, entry: LayoutEntry | undefined): string {
  const fileLayout = entry && layout.get(entry.path);
  if (!fileLayout || fileLayout.cachedEnd <= entry.part.start) return '';
  const { start, end, text } = entry.part;
  const above = fileLayout.file.source?.text.slice(start, fileLayout.cachedEnd) ?? '';
  return `${entry.path}\n${end <= fileLayout.cachedEnd ? text : comparable(above)}`;
}

function eventsById(versions: readonly Version[]): Map<SectionId, Event[]> {
  const events = new Map<SectionId, Event[]>();
  for (const [at, { edits, layout, stableHash }] of versions.entries()) {
    const earlier = versions[at - 1];
    if (!earlier) continue;
    for (const edit of edits) {
      const isMiss =
        stableHash !== earlier.stableHash &&
        cachedText(earlier.layout, edit.before) !== cachedText(layout, edit.after);
      const event = { at, edit, isMiss };
      if (!events.get(edit.sectionId)?.push(event)) events.set(edit.sectionId, [event]);
    }
  }
  return events;
}

const timesOf = (events: readonly Event[]): number[] =>
  [...new Set(events.map(({ at }) => at))].sort((a, b) => a - b);

const sectionHistoryOf = (
  sectionIds: ReadonlySet<SectionId>,
  events: readonly Event[],
  isLog = false,
): SectionHistory => ({
  sectionIds,
  isLog,
  changes: timesOf(events),
  misses: timesOf(events.filter(({ isMiss }) => isMiss)),
});

function historiesOfSection(sectionId: SectionId, events: readonly Event[]): SectionHistory[] {
  const sectionIds = new Set([sectionId]);
  const edits = events.map(({ edit }) => edit);
  const entries = edits.filter((edit) => edit.after?.part.isLog || rewriteOf(edit).isEntry);
  const isLog = entries.length > 1 && entries.length >= ENTRIES_IN_A_LOG * edits.length;
  const lineKeys = isLog ? undefined : restlessLines(edits);
  if (!lineKeys) return [sectionHistoryOf(sectionIds, events, isLog)];

  const touching = (isRestless: boolean): Event[] =>
    events.filter(({ edit }) => {
      const { touched = [] } = rewriteOf(edit);
      return touched.length > 0
        ? touched.some((key) => lineKeys.has(key) === isRestless)
        : !isRestless;
    });
  return [
    { ...sectionHistoryOf(sectionIds, touching(true)), lineKeys },
    sectionHistoryOf(sectionIds, touching(false)),
  ];
}

/** The sections that changed, those that spoilt the cache most often first. */
export function sectionHistoriesOf(versions: readonly Version[]): SectionHistory[] {
  const events = eventsById(versions);
  const eventsOf = (sectionId: SectionId): Event[] => events.get(sectionId) ?? [];
  const logs = logsIn(versions, (sectionId) => eventsOf(sectionId).length);
  const entries = new Set(logs.flatMap((log) => [...log]));
  return [
    ...logs.map((log) => sectionHistoryOf(log, [...log].flatMap(eventsOf), true)),
    ...[...events].flatMap(([sectionId, own]) =>
      entries.has(sectionId) ? [] : historiesOfSection(sectionId, own),
    ),
  ]
    .filter(({ changes }) => changes.length > 0)
    .sort((a, b) => b.misses.length - a.misses.length || b.changes.length - a.changes.length);
}
