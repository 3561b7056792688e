import type { SectionHistory } from '../history/section-histories';
import { sum } from '../../base/sum';
import type { CacheMove } from './moves';

export interface MoveCandidate {
  readonly move: CacheMove;
  /** The section histories that can no longer spoil the cache once it is made. */
  readonly covers: ReadonlySet<SectionHistory>;
  /** The tokens that it makes volatile. */
  readonly tokens: number;
}

/** A change that spoilt the cache. It is avoided only when all of its causes are covered. */
export interface Miss {
  readonly causes: readonly SectionHistory[];
  readonly lost: number;
}

export interface Problem {
  /** Less those that the files as they are would avoid. */
  readonly misses: readonly Miss[];
  /** With those too, so that a second plan does not go after the crumbs that the first left. */
  readonly all: { readonly misses: number; readonly lost: number };
  /** How often volatile text is read, besides once for each miss that is avoided. */
  readonly otherReads: number;
}

interface Choice {
  readonly chosen: readonly MoveCandidate[];
  readonly avoided: number;
  readonly gain: number;
}

const MAX_MOVES = 5;
/** The share of all that was lost which a move must save to be worth the user's trouble. */
const THRESHOLDS: Readonly<Record<CacheMove['kind'], number>> = {
  below: 0.05,
  'whole-file': 0.05,
  out: 0.2,
};

/** Every set of a few, since sections that change together pay only when they move together. */
function* subsetsOf<Item>(items: readonly Item[], most: number): Generator<Item[]> {
  yield [];
  if (most === 0) return;
  for (const [index, item] of items.entries()) {
    for (const rest of subsetsOf(items.slice(index + 1), most - 1)) yield [item, ...rest];
  }
}

function bestAmong(
  candidates: readonly MoveCandidate[],
  { misses, all, otherReads }: Problem,
): Choice {
  const isCovered = (by: readonly MoveCandidate[], { causes }: Miss): boolean =>
    causes.length > 0 && causes.every((cause) => by.some(({ covers }) => covers.has(cause)));
  const avoidable = misses.filter((miss) => isCovered(candidates, miss));
  let best: Choice = { chosen: [], avoided: 0, gain: 0 };
  for (const chosen of subsetsOf(candidates, MAX_MOVES)) {
    const avoided = avoidable.filter((miss) => isCovered(chosen, miss));
    const price = chosen.map(
      ({ move, tokens }) =>
        tokens * (avoided.length + otherReads) + all.lost * THRESHOLDS[move.kind],
    );
    const gain = sum(avoided.map(({ lost }) => lost)) - sum(price);
    if (gain > best.gain) best = { chosen, avoided: avoided.length, gain };
  }
  return best;
}

/** The moves that save the most. Text leaves the prompt only if that avoids far more misses. */
export function search(
  candidates: readonly MoveCandidate[],
  problem: Problem,
): readonly MoveCandidate[] {
  const keeping = bestAmong(
    candidates.filter(({ move }) => move.kind !== 'out'),
    problem,
  );
  const any = bestAmong(candidates, problem);
  const isFarBetter = any.avoided - keeping.avoided >= THRESHOLDS.out * problem.all.misses;
  return (isFarBetter ? any : keeping).chosen;
}
