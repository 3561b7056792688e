import type { FileEdit } from '../../model/fix';
import type { CacheSetting } from '../../contract/caching';
import { changedSections, changesIn, missesIn, type History, type Pause } from '../history';
import type { SectionPlace } from '../history/places';
import type { ResolvedPrompt } from '../../contract/harness';
import { linesOf } from '../../base/text/lines';
import { sum } from '../../base/sum';
import { modelOf } from '../models';
import { tokensOf } from '../tokens';
import { lostIn, moneyFor, providerFor, type Cost } from './cost';
import type { CacheMove } from './moves';
import { habitOf, monthlyOf, type Habit, type Monthly } from './monthly';
import { whyNoMove, whyRuledOut, whyUnproven } from './obstacles';
import { backtest, changesFor, planOf, type Backtest, type Step } from './plan';
import type { Provider } from './providers';
import { conversationsPerChange, type Score } from './score';

export interface Spot {
  readonly path: string;
  readonly file: string;
  /** A heading or a line. Empty for a whole file, or for its opening text. */
  readonly title: string;
  /** From 1. */
  readonly line: number;
}

export interface SectionRecord extends Spot {
  readonly isLog: boolean;
  readonly isCached: boolean;
  readonly changes: number;
  readonly misses: number;
  /** The misses that nothing else had a part in. */
  readonly missesAlone: number;
  readonly lost: Cost;
}

export interface PlannedMove extends Spot {
  readonly kind: CacheMove['kind'];
  /** The fix's title; or, for one that was refused, why. */
  readonly detail: string;
}

/** What the history shows. */
export interface CacheRecord {
  readonly tokenizer: string;
  readonly provider: Provider & { readonly model: string | null };
  readonly history: {
    readonly commits: number;
    readonly since: string | null;
    readonly changes: number;
    readonly misses: number;
    readonly lost: Cost;
  };
  readonly sections: readonly SectionRecord[];
  readonly settings: readonly Omit<CacheSetting, 'location'>[];
  readonly notes: readonly string[];
}

export interface CacheReport extends CacheRecord {
  /** Null when no change spoilt the cache. */
  readonly monthly: Monthly | null;
  readonly plan: {
    readonly moves: readonly PlannedMove[];
    readonly refused: readonly PlannedMove[];
    /** Why there are no moves, as a sentence. */
    readonly reason: string | null;
    readonly conversationsPerChange: number;
    readonly before: Score;
    readonly after: Score;
    /** What it saves at the user's price, in the currency of that price. */
    readonly money: number | null;
  };
  readonly backtest: Backtest | null;
  readonly habit: Habit | null;
}

const MAX_SECTIONS = 50;

const spotOf = ({ file, source, title, spans }: SectionPlace): Spot => ({
  path: file.path,
  file: file.title,
  title,
  line: linesOf(source).lineAt(spans[0].start) + 1,
});

export function recordOf(prompt: ResolvedPrompt, history: History): CacheRecord {
  const { versions, sectionHistories, notes } = history;
  const misses = missesIn(history);
  const allCauses = sectionHistories.flatMap((sectionHistory) => sectionHistory.misses);
  const isAlone = (at: number): boolean => allCauses.indexOf(at) === allCauses.lastIndexOf(at);
  const sections = changedSections(prompt)
    .filter(
      ({ sectionHistory }) => sectionHistory.misses.length > 0 || sectionHistory.changes.length > 1,
    )
    .slice(0, MAX_SECTIONS);
  return {
    tokenizer: tokensOf(prompt).tokenizer,
    provider: { model: modelOf(prompt) ?? null, ...providerFor(prompt) },
    history: {
      commits: sum(versions.map(({ commits }) => commits)),
      since: versions[0]?.since.toISOString() ?? null,
      changes: changesIn(history),
      misses: misses.length,
      lost: lostIn(history, misses),
    },
    sections: sections.map(({ sectionHistory, ...place }) => ({
      ...spotOf(place),
      isLog: sectionHistory.isLog,
      isCached: place.isCached,
      changes: sectionHistory.changes.length,
      misses: sectionHistory.misses.length,
      missesAlone: sectionHistory.misses.filter(isAlone).length,
      lost: lostIn(history, sectionHistory.misses),
    })),
    settings: (prompt.discovery.caching.settings ?? []).map(({ name, value, advice }) => {
      return { name, value, advice };
    }),
    notes,
  };
}

function plannedMove({ host, discovery }: ResolvedPrompt, { move, place, fix }: Step): PlannedMove {
  const path = discovery.volatilePlace?.path ?? '';
  const spot = place ? spotOf(place) : { path, file: host.path.basename(path), title: '', line: 1 };
  const detail = fix?.disabled ?? fix?.title ?? 'The text is no longer there.';
  return { ...spot, kind: move.kind, detail };
}

export interface Advice {
  readonly report: CacheReport;
  /** The plan as one edit. */
  readonly changes: readonly FileEdit[];
  /** The same for the moves with those indexes alone. */
  only(indexes: readonly number[]): FileEdit[] | { refusal: string };
}

/** `prompt` must have been inspected with this history. */
export async function advise(
  prompt: ResolvedPrompt,
  history: History,
  pause: Pause,
): Promise<Advice> {
  const ruledOut = whyRuledOut(prompt, history);
  const plan = await planOf(prompt, history, pause, { mayMove: ruledOut === undefined });
  const test = plan.steps.length > 0 ? await backtest(history, pause) : null;
  const reason = ruledOut ?? (test ? whyUnproven(prompt, test) : whyNoMove(prompt, history, plan));
  const { refused, before } = plan;
  const { steps, after, changes } = reason ? { steps: [], after: before, changes: [] } : plan;
  const { matching } = providerFor(prompt);
  const report = {
    monthly: monthlyOf(prompt, history),
    ...recordOf(prompt, history),
    plan: {
      moves: steps.map((step) => plannedMove(prompt, step)),
      refused: refused.map((step) => plannedMove(prompt, step)),
      reason: reason ?? null,
      conversationsPerChange: conversationsPerChange(prompt),
      before,
      after,
      money: reason ? null : moneyFor(prompt, before.tokens[matching] - after.tokens[matching]),
    },
    backtest: test,
    habit: habitOf(prompt, history),
  };
  const only = (indexes: readonly number[]) =>
    changesFor(
      prompt,
      history,
      indexes.flatMap((index) => steps[index]?.move ?? []),
    );
  return { report, changes, only };
}
