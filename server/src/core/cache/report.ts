import type { FileEdit } from '../fixes/fix';
import type { CacheSetting } from '../harness';
import { changedSections, changesIn, missesIn, type History, type Pause } from '../history';
import type { Place } from '../history/places';
import type { Subject } from '../inspect';
import { linesOf } from '../text/lines';
import { countOf } from '../text/wording';
import { sum, tokensOf } from '../tokens';
import { cachedTokens, lostIn, modelOf, providerFor, type Cost } from './cost';
import type { Move } from './moves';
import { backtest, planOf, type Backtest, type Step } from './plan';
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
  readonly kind: Move['kind'];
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
}

const MOST_SECTIONS = 50;

const spotOf = ({ file, source, title, spans }: Place): Spot => ({
  path: file.path,
  file: file.title,
  title,
  line: linesOf(source).lineAt(spans[0].start) + 1,
});

export function recordOf(subject: Subject, history: History): CacheRecord {
  const { versions, threads, notes } = history;
  const misses = missesIn(history);
  const allCauses = threads.flatMap((thread) => thread.misses);
  const isAlone = (at: number): boolean => allCauses.indexOf(at) === allCauses.lastIndexOf(at);
  const sections = changedSections(subject)
    .filter(({ thread }) => thread.misses.length > 0 || thread.changes.length > 1)
    .slice(0, MOST_SECTIONS);
  return {
    tokenizer: tokensOf(subject).tokenizer,
    provider: { ...providerFor(subject), model: modelOf(subject) ?? null },
    history: {
      commits: sum(versions.map(({ commits }) => commits)),
      since: versions[0]?.since.toISOString() ?? null,
      changes: changesIn(history),
      misses: misses.length,
      lost: lostIn(history, misses),
    },
    sections: sections.map(({ thread, ...place }) => ({
      ...spotOf(place),
      isLog: thread.isLog,
      isCached: place.isCached,
      changes: thread.changes.length,
      misses: thread.misses.length,
      missesAlone: thread.misses.filter(isAlone).length,
      lost: lostIn(history, thread.misses),
    })),
    settings: (subject.discovery.caching.settings ?? []).map(({ name, value, advice }) => {
      return { name, value, advice };
    }),
    notes,
  };
}

function plannedMove({ host, discovery }: Subject, { move, place, fix }: Step): PlannedMove {
  const path = discovery.volatilePlace?.path ?? '';
  const spot = place ? spotOf(place) : { path, file: host.path.basename(path), title: '', line: 1 };
  const detail = fix?.disabled ?? fix?.title ?? 'The text is no longer there.';
  return { ...spot, kind: move.kind, detail };
}

/** What rules out every move before any is tried. */
function whyNoPlan(subject: Subject, history: History): string | undefined {
  const { harness, discovery } = subject;
  const { name, matching, minimumTokens } = providerFor(subject);
  if (changesIn(history) === 0) return 'There is no change to the prompt to plan from.';
  if (!discovery.caching.zones.stable) return discovery.caching.cost;
  if (discovery.caching.retention === 'none' && matching === 'wholeBlock')
    return 'Caching is turned off, so no move can help.';
  if (cachedTokens(subject) === 0)
    return `The stable part is below the ${countOf(minimumTokens, 'tokens')} that ${name ?? 'a provider'} starts to cache at, so no move can help.`;
  if (missesIn(history).length === 0) return 'No change has spoilt the cache.';
  return discovery.volatilePlace || discovery.onDemandFolder
    ? undefined
    : `${harness.name} has no place for text that changes.`;
}

/** A token that misses is written to the cache, where one that hits is only read. */
function moneyFor(subject: Subject, before: Score, after: Score): number | null {
  const price = subject.choices.cache?.price;
  if (price === undefined) return null;
  const { matching, read, write, longWrite } = providerFor(subject);
  const rate = (subject.discovery.caching.retention === 'long' ? longWrite : write) - read;
  return ((before.tokens[matching] - after.tokens[matching]) * rate * price) / 1e6;
}

export interface Advice {
  readonly report: CacheReport;
  /** The plan as one edit. */
  readonly changes: readonly FileEdit[];
}

/** `subject` must have been inspected with this history. */
export async function advise(subject: Subject, history: History, pause: Pause): Promise<Advice> {
  const ruledOut = whyNoPlan(subject, history);
  const plan = await planOf(subject, history, pause, { mayMove: ruledOut === undefined });
  const { steps, refused, before, after, changes } = plan;
  const report = {
    ...recordOf(subject, history),
    plan: {
      moves: steps.map((step) => plannedMove(subject, step)),
      refused: refused.map((step) => plannedMove(subject, step)),
      reason: steps.length > 0 ? null : (ruledOut ?? 'No move pays.'),
      conversationsPerChange: conversationsPerChange(subject),
      before,
      after,
      money: steps.length > 0 ? moneyFor(subject, before, after) : null,
    },
    backtest: (steps.length > 0 && (await backtest(history, pause))) || null,
  };
  return { report, changes };
}
