import { isMovable } from '../fixes/excerpt';
import { isActive, missesIn, type History } from '../history';
import type { PromptLayout } from '../history/layout';
import { placeOf } from '../history/places';
import type { SectionHistory } from '../history/section-histories';
import type { ResolvedPrompt } from '../../contract/harness';
import { markerOf, sentSpans } from '../../model/queries';
import { textAt, type Span } from '../../base/text/spans';
import { tokensOf } from '../tokens';
import { costAt, lostIn, providerFor } from './cost';
import { excerptOf, type CacheMove } from './moves';
import { conversationsPerChange } from './score';
import type { MoveCandidate, Problem } from './search';
import { ignoresBoundary } from './providers';

const MIN_CHANGES = 3;
const MAX_SECTIONS = 10;
const MAX_LOGS = 3;

/** A history, and the files that a plan is for. */
export interface Situation {
  readonly prompt: ResolvedPrompt;
  readonly history: History;
  readonly layout: PromptLayout;
}

/** The section histories whose every miss was in the file that can go below the boundary whole. */
function sectionsInPlace({ prompt, history }: Situation): SectionHistory[] {
  const path = prompt.discovery.volatilePlace?.path;
  return history.sectionHistories.filter(({ sectionIds, misses }) =>
    misses.every((at) =>
      history.versions[at]?.edits.every(
        ({ sectionId, before, after }) =>
          !sectionIds.has(sectionId) || (after ?? before)?.path === path,
      ),
    ),
  );
}

/** The moves that the files already show, so that a plan gets no credit for them. */
export function movesMade({ prompt, history, layout }: Situation): CacheMove[] {
  const place = layout.get(prompt.discovery.volatilePlace?.path ?? '');
  const isWhole = place?.cachedEnd === 0 && markerOf(prompt.assembly) !== undefined;
  const sections = history.sectionHistories.flatMap((sectionHistory): CacheMove[] => {
    const now = placeOf(sectionHistory, layout);
    if (sectionHistory.misses.length === 0 || now?.isCached) return [];
    if (now) return [{ kind: 'below', sectionHistory }];
    // A section that only came and went is no fix: another like it will.
    return sectionHistory.changes.length >= MIN_CHANGES ? [{ kind: 'out', sectionHistory }] : [];
  });
  return isWhole ? [{ kind: 'whole-file' }, ...sections] : sections;
}

export function candidatesIn(situation: Situation): MoveCandidate[] {
  const { prompt, history, layout } = situation;
  const { assembly, discovery } = prompt;
  const tokensIn = (text: string, spans: readonly Span[]): number =>
    tokensOf(prompt).count(spans.map((span) => textAt(text, span)).join(''));
  const restless = history.sectionHistories
    .filter(
      (sectionHistory) =>
        sectionHistory.misses.length >= MIN_CHANGES && isActive(history, sectionHistory),
    )
    .flatMap((sectionHistory) => {
      const place = placeOf(sectionHistory, layout);
      const excerpt = place?.isCached && isMovable(place.file) && excerptOf(prompt, place);
      return excerpt && excerpt.units.length > 0 ? { sectionHistory, ...excerpt } : [];
    })
    .slice(0, MAX_SECTIONS);

  const below = restless.map(({ sectionHistory, source, units }): MoveCandidate => {
    const tokens = tokensIn(source.text, units);
    return { move: { kind: 'below', sectionHistory }, covers: new Set([sectionHistory]), tokens };
  });
  // Only a log: the agent can look that up, but would not know to look for a rule.
  const out = restless
    .filter(({ sectionHistory, file }) => sectionHistory.isLog && discovery.onDemandFolder?.(file))
    .slice(0, MAX_LOGS)
    .map(({ sectionHistory }): MoveCandidate => {
      return {
        move: { kind: 'out', sectionHistory },
        covers: new Set([sectionHistory]),
        tokens: 0,
      };
    });
  if (!discovery.volatilePlace || ignoresBoundary(providerFor(prompt))) return out;

  const { path } = discovery.volatilePlace;
  const file = layout.get(path)?.file;
  if (!file?.source || !isMovable(file) || !markerOf(assembly)) return [...below, ...out];
  const tokens = tokensIn(file.source.text, sentSpans(assembly, path, 'stable'));
  const covers = new Set(sectionsInPlace(situation));
  return [...below, { move: { kind: 'whole-file' }, covers, tokens }, ...out];
}

export function problemOf(situation: Situation, made: readonly CacheMove[]): Problem {
  const { prompt, history } = situation;
  const { matching } = providerFor(prompt);
  const fixed = new Set(
    made.flatMap(({ sectionHistory }) => sectionHistory ?? sectionsInPlace(situation)),
  );
  const every = missesIn(history);
  const misses = every.flatMap((at) => {
    const all = history.sectionHistories.filter((sectionHistory) =>
      sectionHistory.misses.includes(at),
    );
    const causes = all.filter((sectionHistory) => !fixed.has(sectionHistory));
    const isFixed = causes.length === 0 && all.length > 0;
    return isFixed ? [] : { causes, lost: costAt(history, at).lost[matching] };
  });
  const changes = history.versions.length - 1;
  const reads = changes - misses.length + changes * conversationsPerChange(prompt);
  return {
    misses,
    all: { misses: every.length, lost: lostIn(history, every)[matching] },
    otherReads: matching === 'wholeBlock' ? reads : 0,
  };
}
