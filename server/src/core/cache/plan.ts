import { compose } from '../fixes/compose';
import { withChanges, type FileEdit, type Fix } from '../fixes/fix';
import { historyOf, layoutAfter, type History, type Pause } from '../history';
import { follow } from '../history/layout';
import { placeOf, type Place } from '../history/places';
import { onHost } from '../history/versions';
import type { Subject } from '../inspect';
import { candidatesIn, movesMade, problemOf, type Situation } from './candidates';
import { providerFor } from './cost';
import { proved, type Move } from './moves';
import { outcomesOf, scoreOf, type Outcome, type Score } from './score';
import { search } from './search';

export interface Step {
  readonly move: Move;
  /** In the files as they are before any step. */
  readonly place?: Place;
  readonly fix?: Fix;
}

export interface Plan {
  /** Empty when no move pays. */
  readonly steps: readonly Step[];
  /** All the steps as one edit. */
  readonly changes: readonly FileEdit[];
  /** Moves that would have paid, and failed their proof. */
  readonly refused: readonly Step[];
  /** With the moves that the files already show. */
  readonly before: Score;
  readonly after: Score;
}

const MOST_REPLAYS = 3;
const FEWEST_TO_HALVE = 10;

/** Room is made first. What changes most often lands last, but for a log, which grows at its end. */
function rankOf({ kind, thread }: Move): number {
  if (kind !== 'below') return kind === 'out' ? -2 : -1;
  return thread.changes.length + (thread.isLog ? 1e6 : 0);
}

/** Proves each move on the files as the ones before leave them, and stops at one that fails. */
function carryOut(
  situation: Situation,
  moves: readonly Move[],
): { steps: Step[]; changes: FileEdit[] } | { failed: Step } {
  const steps: Step[] = [];
  let changes: FileEdit[] = [];
  let { subject, layout } = situation;
  for (const move of moves.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const fix = proved(subject, move, move.thread && placeOf(move.thread, layout));
    const step = { move, fix, place: move.thread && placeOf(move.thread, situation.layout) };
    if (!fix || fix.disabled) return { failed: step };
    steps.push(step);
    changes = compose(changes, fix.changes);
    subject = onHost(subject, withChanges(subject.host, fix.changes));
    ({ layout } = follow(layout, subject.assembly));
  }
  return { steps, changes };
}

/** Over the whole history and over its newer half, since the files may have grown. */
function pays(subject: Subject, before: readonly Outcome[], after: readonly Outcome[]): boolean {
  const { matching } = providerFor(subject);
  const tokensFrom = (start: number, outcomes: readonly Outcome[]): number =>
    scoreOf(outcomes.slice(start)).tokens[matching];
  const starts = [0, Math.floor(before.length / 2)];
  return starts.every((start) => tokensFrom(start, after) < tokensFrom(start, before));
}

async function planFor(situation: Situation, pause: Pause, mayMove = true): Promise<Plan> {
  const { versions } = situation.history;
  const made = movesMade(situation);
  const before = await outcomesOf(versions, made, pause);
  const problem = problemOf(situation, made);
  const refused: Step[] = [];
  let candidates = mayMove ? candidatesIn(situation) : [];
  for (let replays = 0; replays < MOST_REPLAYS;) {
    await pause(1);
    const moves = search(candidates, problem).map(({ move }) => move);
    if (moves.length === 0) break;
    const result = carryOut(situation, moves);
    let unfit = moves.at(-1);
    if ('failed' in result) {
      refused.push(result.failed);
      unfit = result.failed.move;
    } else {
      replays++;
      const after = await outcomesOf(versions, [...made, ...moves], pause);
      if (pays(situation.subject, before, after)) {
        return { ...result, refused, before: scoreOf(before), after: scoreOf(after) };
      }
    }
    candidates = candidates.filter(({ move }) => move !== unfit);
  }
  return { steps: [], changes: [], refused, before: scoreOf(before), after: scoreOf(before) };
}

/** A quick estimate chooses the moves; their proofs and a replay of the history confirm them. */
export const planOf = (
  subject: Subject,
  history: History,
  pause: Pause,
  { mayMove = true } = {},
): Promise<Plan> =>
  planFor({ subject, history, layout: layoutAfter(history, subject) }, pause, mayMove);

/** The newer half of a history, without and with a plan that saw only the older half. */
export interface Backtest {
  readonly moves: number;
  readonly before: Score;
  readonly after: Score;
}

export async function backtest(history: History, pause: Pause): Promise<Backtest | undefined> {
  const { versions, threads } = history;
  const middle = Math.floor((versions.length - 1) / 2);
  const then = versions[middle];
  if (!then || versions.length <= FEWEST_TO_HALVE) return undefined;
  const situation = { ...then, history: historyOf(versions.slice(0, middle + 1)) };
  const { steps } = await planFor(situation, pause);

  /** Later entries of a log go where the log went. */
  function continued(move: Move): Move {
    if (!move.thread?.isLog) return move;
    const { tracks } = move.thread;
    const log = threads.find((thread) => [...tracks].some((track) => thread.tracks.has(track)));
    return {
      ...move,
      thread: { ...move.thread, tracks: new Set([...tracks, ...(log?.tracks ?? [])]) },
    };
  }
  const scoreWith = async (moves: readonly Move[]): Promise<Score> =>
    scoreOf(await outcomesOf(versions.slice(middle), moves.map(continued), pause));
  const made = movesMade(situation);
  const before = await scoreWith(made);
  const moves = steps.map(({ move }) => move);
  const after = moves.length > 0 ? await scoreWith([...made, ...moves]) : before;
  return { moves: moves.length, before, after };
}
