import { compose } from '../fixes/compose';
import { withChanges, type FileEdit, type Fix } from '../../model/fix';
import { historyOf, layoutAfter, type History, type Pause } from '../history';
import { follow } from '../history/layout';
import { placeOf, type SectionPlace } from '../history/places';
import { promptOn } from '../history/versions';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Version } from '../history/versions';
import { candidatesIn, movesMade, problemOf, type Situation } from './candidates';
import { providerFor } from './cost';
import { proved, type CacheMove } from './moves';
import { outcomesOf, scoreOf, type ChangeOutcome, type Score } from './score';
import { search } from './search';

export interface Step {
  readonly move: CacheMove;
  /** In the files as they are before any step. */
  readonly place?: SectionPlace;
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

const MAX_REPLAYS = 3;

/** Room is made first. What changes most often lands last, but for a log, which grows at its end. */
function rankOf({ kind, sectionHistory }: CacheMove): number {
  if (kind !== 'below') return kind === 'out' ? -2 : -1;
  return sectionHistory.changes.length + (sectionHistory.isLog ? 1e6 : 0);
}

/** Proves each move on the files as the ones before leave them, and stops at one that fails. */
function carryOut(
  situation: Situation,
  moves: readonly CacheMove[],
): { steps: Step[]; changes: FileEdit[] } | { failed: Step } {
  const steps: Step[] = [];
  let changes: FileEdit[] = [];
  let { prompt, layout } = situation;
  for (const move of moves.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const fix = proved(prompt, move, move.sectionHistory && placeOf(move.sectionHistory, layout));
    const step = {
      move,
      fix,
      place: move.sectionHistory && placeOf(move.sectionHistory, situation.layout),
    };
    if (!fix || fix.disabled) return { failed: step };
    steps.push(step);
    changes = compose(changes, fix.changes);
    prompt = promptOn(prompt, withChanges(prompt.host, fix.changes));
    ({ layout } = follow(layout, prompt.assembly));
  }
  return { steps, changes };
}

/** Some of a plan's moves alone, proved again without the others. */
export function changesFor(
  prompt: ResolvedPrompt,
  history: History,
  moves: readonly CacheMove[],
): FileEdit[] | { refusal: string } {
  const result = carryOut({ prompt, history, layout: layoutAfter(history, prompt) }, moves);
  if ('changes' in result) return result.changes;
  return { refusal: result.failed.fix?.disabled ?? 'The text is no longer there.' };
}

/** Over the whole history and over its newer half, since the files may have grown. */
function pays(
  prompt: ResolvedPrompt,
  before: readonly ChangeOutcome[],
  after: readonly ChangeOutcome[],
): boolean {
  const { matching } = providerFor(prompt);
  const tokensFrom = (start: number, outcomes: readonly ChangeOutcome[]): number =>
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
  for (let replays = 0; replays < MAX_REPLAYS;) {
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
      if (pays(situation.prompt, before, after)) {
        return { ...result, refused, before: scoreOf(before), after: scoreOf(after) };
      }
    }
    candidates = candidates.filter(({ move }) => move !== unfit);
  }
  return { steps: [], changes: [], refused, before: scoreOf(before), after: scoreOf(before) };
}

/** A quick estimate chooses the moves; their proofs and a replay of the history confirm them. */
export const planOf = (
  prompt: ResolvedPrompt,
  history: History,
  pause: Pause,
  { mayMove = true } = {},
): Promise<Plan> =>
  planFor({ prompt, history, layout: layoutAfter(history, prompt) }, pause, mayMove);

/** The newer half of a history, without and with a plan that saw only the older half. */
export interface Backtest {
  readonly moves: number;
  readonly before: Score;
  readonly after: Score;
}

export async function backtest(history: History, pause: Pause): Promise<Backtest> {
  const { versions, sectionHistories } = history;
  const middle = Math.floor((versions.length - 1) / 2);
  const then = versions[middle] as Version;
  const situation = { ...then, history: historyOf(versions.slice(0, middle + 1)) };
  const { steps } = await planFor(situation, pause);

  /** Later entries of a log go where the log went. */
  function continued(move: CacheMove): CacheMove {
    if (!move.sectionHistory?.isLog) return move;
    const { sectionIds } = move.sectionHistory;
    const log = sectionHistories.find((sectionHistory) =>
      [...sectionIds].some((sectionId) => sectionHistory.sectionIds.has(sectionId)),
    );
    return {
      ...move,
      sectionHistory: {
        ...move.sectionHistory,
        sectionIds: new Set([...sectionIds, ...(log?.sectionIds ?? [])]),
      },
    };
  }
  const scoreWith = async (moves: readonly CacheMove[]): Promise<Score> =>
    scoreOf(await outcomesOf(versions.slice(middle), moves.map(continued), pause));
  const made = movesMade(situation);
  const before = await scoreWith(made);
  const moves = steps.map(({ move }) => move);
  const after = moves.length > 0 ? await scoreWith([...made, ...moves]) : before;
  return { moves: moves.length, before, after };
}
