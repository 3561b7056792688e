import { countOf, formatNumber, percent } from '../../base/text/wording';
import type { Cost } from './cost';
import type { Amount } from './monthly';
import type { Backtest } from './plan';
import { MATCHINGS, type Matching } from './providers';
import type { CacheRecord, CacheReport, PlannedMove, Spot } from './report';

export const LOWER_BOUND =
  'Commits are a lower bound on edits, and an edit costs nothing once the cache has expired.';

const PROVIDER_KINDS: Readonly<Record<Matching, string>> = {
  wholeBlock: 'caches whole blocks',
  fromFirstChange: 'caches up to the first change',
};

/** These totals rest on estimates of built-in text, so more digits would claim too much. */
export const roughly = (tokens: number): string => formatNumber(Number(tokens.toPrecision(3)));

export const nameOf = ({ file, title }: Pick<Spot, 'file' | 'title'>): string =>
  title ? `${file} › ${title}` : file;

export const describeLoss = ({ wholeBlock, fromFirstChange }: Cost): string =>
  `about ${roughly(wholeBlock)} cached tokens, or ${roughly(fromFirstChange)} if the provider ${PROVIDER_KINDS.fromFirstChange}`;

export function describeHistory({ history }: Pick<CacheRecord, 'history'>): string {
  const { commits, since, changes, misses, lost } = history;
  const scope =
    commits > 0 ? `in ${countOf(commits, 'commits')} since ${since?.slice(0, 10)}` : 'yet';
  if (changes === 0) return `The prompt has not changed ${scope}.`;
  const changed = `The prompt changed ${countOf(changes, 'times')}${commits > 0 ? ` ${scope}` : ''}.`;
  if (misses === 0) return changed;
  if (lost.wholeBlock === 0) return `${changed} Nothing was cached, so nothing was lost.`;
  return `${changed} ${misses} of those spoilt the cache, which cost ${describeLoss(lost)}.`;
}

function describeAmount({ misses, tokens, money, seconds }: Amount): string {
  const count =
    misses < 1
      ? 'less than one miss'
      : `about ${formatNumber(misses)} ${misses < 1.5 ? 'miss' : 'misses'}`;
  const worth = [
    money !== null && `${money.toFixed(2)} at your price`,
    seconds !== null && `${countOf(Math.ceil(seconds), 'seconds')} of waiting`,
  ].filter(Boolean);
  return `${count} and ${roughly(tokens)} tokens a month${worth.length > 0 ? `, or ${worth.join(' and ')}` : ''}`;
}

/** What the misses come to, which is what to say first. */
export function describeMonth({ monthly }: CacheReport): string[] {
  if (!monthly) return [];
  return [
    `Edits cost the cache ${describeAmount(monthly)}, at the pace of ${countOf(monthly.days, 'days')} of history.`,
    ...(monthly.isTrivial ? ['That is too little to be worth changing anything for.'] : []),
  ];
}

export function describeHabit({ habit, monthly }: CacheReport): string[] {
  if (!habit || !monthly) return [];
  const { folder, saving } = habit;
  return [
    saving.tokens > 0
      ? `Have the agent keep the day's notes in ${folder}/, and fold them into the prompt's files once a day. That would have saved ${describeAmount(saving)} (${percent(saving.tokens, monthly.tokens)} of the loss).`
      : `Keeping the day's notes in ${folder}/ and folding them in once a day would have saved nothing, as the edits come no more often than that.`,
  ];
}

export const describeMove = (move: PlannedMove): string => `${nameOf(move)}: ${move.detail}`;

function describeSaving({ plan, provider }: CacheReport): string[] {
  const { before, after, conversationsPerChange, money } = plan;
  const savingIn = (matching: Matching): string => {
    const saved = before.tokens[matching] - after.tokens[matching];
    return `${saved < 0 ? 'costs' : 'saves'} about ${roughly(Math.abs(saved))} tokens`;
  };
  const other = MATCHINGS.find((each) => each !== provider.matching) as Matching;
  const kind = PROVIDER_KINDS[provider.matching];
  const whose = provider.name
    ? `${provider.name}, which ${kind}`
    : `a provider that ${kind} (assumed)`;
  const worth = money === null ? '' : ` (${money.toFixed(2)} at your price)`;
  const upkeep =
    provider.matching === 'wholeBlock'
      ? `, net of reading the moved text at each change and in ${countOf(conversationsPerChange, 'new conversations')} after it`
      : '';
  return [
    `With ${whose}, it ${savingIn(provider.matching)}${worth}${upkeep}.`,
    `With a provider that ${PROVIDER_KINDS[other]}, it ${savingIn(other)}.`,
    `The conversation is still read again after ${countOf(after.conversationRereads, 'changes')}.`,
  ];
}

const describeBacktest = ({ before, after }: Backtest): string =>
  `As a test, a plan made from the older half keeps the cache in ${after.kept} of the newer ${after.changes} changes, against ${before.kept} without it.`;

/** What the plan would have done, or why there is none. The first sentence can stand alone. */
export function describePlan(report: CacheReport): string[] {
  const { reason, before, after } = report.plan;
  const kept = (count: number): string =>
    `${count} of the last ${countOf(after.changes, 'changes')} would have kept the cache`;
  if (reason === null) {
    return [
      `With this plan, ${kept(after.kept)}, against ${before.kept} without it.`,
      ...describeSaving(report),
      ...(report.backtest ? [describeBacktest(report.backtest)] : []),
    ];
  }
  const { changes, misses } = report.history;
  const isFixed = before.kept > changes - misses;
  return [isFixed ? `${reason} With the files as they are now, ${kept(before.kept)}.` : reason];
}
