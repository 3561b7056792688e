import { isMovable } from '../fixes/excerpt';
import { isActive, missesIn, type History } from '../history';
import type { Layout } from '../history/layout';
import { placeOf } from '../history/places';
import type { Thread } from '../history/threads';
import type { Subject } from '../inspect';
import { markerOf, sentSpans } from '../sent';
import { textAt, type Span } from '../text/spans';
import { tokensOf } from '../tokens';
import { costAt, lostIn, providerFor } from './cost';
import { excerptOf, type Move } from './moves';
import { conversationsPerChange } from './score';
import type { Candidate, Problem } from './search';

const FEWEST_CHANGES = 3;
const MOST_SECTIONS = 10;
const MOST_LOGS = 3;

/** A history, and the files that a plan is for. */
export interface Situation {
  readonly subject: Subject;
  readonly history: History;
  readonly layout: Layout;
}

/** The threads whose every miss was in the file that can go below the boundary whole. */
function threadsInPlace({ subject, history }: Situation): Thread[] {
  const path = subject.discovery.volatilePlace?.path;
  return history.threads.filter(({ tracks, misses }) =>
    misses.every((at) =>
      history.versions[at]?.edits.every(
        ({ track, before, after }) => !tracks.has(track) || (after ?? before)?.path === path,
      ),
    ),
  );
}

/** The moves that the files already show, so that a plan gets no credit for them. */
export function movesMade({ subject, history, layout }: Situation): Move[] {
  const place = layout.get(subject.discovery.volatilePlace?.path ?? '');
  const isWhole = place?.cachedEnd === 0 && markerOf(subject.assembly) !== undefined;
  const sections = history.threads.flatMap((thread): Move[] => {
    const now = placeOf(thread, layout);
    if (thread.misses.length === 0 || now?.isCached) return [];
    if (now) return [{ kind: 'below', thread }];
    // A section that only came and went is no cure: another like it will.
    return thread.changes.length >= FEWEST_CHANGES ? [{ kind: 'out', thread }] : [];
  });
  return isWhole ? [{ kind: 'whole-file' }, ...sections] : sections;
}

export function candidatesIn(situation: Situation): Candidate[] {
  const { subject, history, layout } = situation;
  const { assembly, discovery } = subject;
  const tokensIn = (text: string, spans: readonly Span[]): number =>
    tokensOf(subject).count(spans.map((span) => textAt(text, span)).join(''));
  const restless = history.threads
    .filter((thread) => thread.misses.length >= FEWEST_CHANGES && isActive(history, thread))
    .flatMap((thread) => {
      const place = placeOf(thread, layout);
      const excerpt = place?.isCached && isMovable(place.file) && excerptOf(subject, place);
      return excerpt && excerpt.units.length > 0 ? { thread, ...excerpt } : [];
    })
    .slice(0, MOST_SECTIONS);

  const below = restless.map(({ thread, source, units }): Candidate => {
    const tokens = tokensIn(source.text, units);
    return { move: { kind: 'below', thread }, covers: new Set([thread]), tokens };
  });
  // Only a log: the agent can look that up, but would not know to look for a rule.
  const out = restless
    .filter(({ thread, file }) => thread.isLog && discovery.onDemandFolder?.(file))
    .slice(0, MOST_LOGS)
    .map(({ thread }): Candidate => {
      return { move: { kind: 'out', thread }, covers: new Set([thread]), tokens: 0 };
    });
  if (!discovery.volatilePlace) return out;

  const { path } = discovery.volatilePlace;
  const file = layout.get(path)?.file;
  if (!file?.source || !isMovable(file) || !markerOf(assembly)) return [...below, ...out];
  const tokens = tokensIn(file.source.text, sentSpans(assembly, path, 'stable'));
  const covers = new Set(threadsInPlace(situation));
  return [...below, { move: { kind: 'whole-file' }, covers, tokens }, ...out];
}

export function problemOf(situation: Situation, made: readonly Move[]): Problem {
  const { subject, history } = situation;
  const { matching } = providerFor(subject);
  const cured = new Set(made.flatMap(({ thread }) => thread ?? threadsInPlace(situation)));
  const every = missesIn(history);
  const misses = every.flatMap((at) => {
    const all = history.threads.filter((thread) => thread.misses.includes(at));
    const causes = all.filter((thread) => !cured.has(thread));
    const isCured = causes.length === 0 && all.length > 0;
    return isCured ? [] : { causes, lost: costAt(history, at).lost[matching] };
  });
  const changes = history.versions.length - 1;
  const reads = changes - misses.length + changes * conversationsPerChange(subject);
  return {
    misses,
    all: { misses: every.length, lost: lostIn(history, every)[matching] },
    otherReads: matching === 'wholeBlock' ? reads : 0,
  };
}
