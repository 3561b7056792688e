// What the misses come to in a month, and how much of that a habit would have saved.
import { relativePath } from '../../base/files/paths';
import { sum } from '../../base/sum';
import type { ResolvedPrompt } from '../../contract/harness';
import { missesIn, type History } from '../history';
import type { Version } from '../history/versions';
import { costOfChange, lostIn, moneyFor, providerFor } from './cost';

const DAY_MS = 24 * 60 * 60 * 1000;
const DAYS_IN_A_MONTH = 30;
/** Less than this in a month is not worth anyone's trouble. */
const TRIVIAL = { money: 1, seconds: 60, tokens: 250_000, localTokens: 20_000 };

/** For a month. */
export interface Amount {
  readonly misses: number;
  /** Cached tokens that are lost, as this provider matches. */
  readonly tokens: number;
  /** Null without the user's price. */
  readonly money: number | null;
  /** Null without the model's reading speed. */
  readonly seconds: number | null;
}

export interface Monthly extends Amount {
  /** How long the history is, whose pace this assumes. */
  readonly days: number;
  readonly isTrivial: boolean;
}

/** Keeping the day's notes out of the prompt, and folding them in once a day. */
export interface Habit {
  /** Where the notes go, from the workspace. */
  readonly folder: string;
  readonly saving: Amount;
}

function daysIn({ versions }: History): number {
  const times = versions.map(({ since }) => since.getTime());
  return Math.max(1, Math.round((Math.max(...times) - Math.min(...times)) / DAY_MS));
}

function perMonth(prompt: ResolvedPrompt, history: History, misses: number, lost: number): Amount {
  const months = daysIn(history) / DAYS_IN_A_MONTH;
  const tokens = Math.round(lost / months);
  const speed = prompt.userConfig.cache?.tokensPerSecond;
  return {
    misses: Math.round((10 * misses) / months) / 10,
    tokens,
    money: moneyFor(prompt, tokens),
    seconds: speed ? tokens / speed : null,
  };
}

const lostTokens = (prompt: ResolvedPrompt, history: History): number =>
  lostIn(history, missesIn(history))[providerFor(prompt).matching];

function isTrivial(prompt: ResolvedPrompt, { tokens, money, seconds }: Amount): boolean {
  if (money !== null || seconds !== null)
    return (money ?? 0) < TRIVIAL.money && (seconds ?? 0) < TRIVIAL.seconds;
  const isLocal = providerFor(prompt).read === 0;
  return tokens < (isLocal ? TRIVIAL.localTokens : TRIVIAL.tokens);
}

export function monthlyOf(prompt: ResolvedPrompt, history: History): Monthly | null {
  const lost = lostTokens(prompt, history);
  if (lost === 0) return null;
  const amount = perMonth(prompt, history, missesIn(history).length, lost);
  return { ...amount, days: daysIn(history), isTrivial: isTrivial(prompt, amount) };
}

const dayOf = (version: Version | undefined): number | undefined =>
  version && Math.floor(version.since.getTime() / DAY_MS);

/** Scored as if each day's edits had reached the prompt together, with the last of them. */
export function habitOf(prompt: ResolvedPrompt, history: History): Habit | null {
  const { host, workspace, assembly, discovery } = prompt;
  const file = assembly.files.find(({ role }) => role === 'instructions');
  const folder = file && discovery.caching.isReadEachTurn && discovery.onDemandFolder?.(file);
  const lost = lostTokens(prompt, history);
  if (!folder || lost === 0) return null;
  const daily = history.versions.filter(
    (version, at, all) => at === 0 || dayOf(version) !== dayOf(all[at + 1]),
  );
  const { matching } = providerFor(prompt);
  const losses = daily.flatMap((version, at) => {
    const before = daily[at - 1];
    const isMiss = before && before.stableHash !== version.stableHash;
    return isMiss ? costOfChange(before, version).lost[matching] : [];
  });
  const avoided = missesIn(history).length - losses.length;
  return {
    folder: relativePath(host, workspace.folder, folder),
    saving: perMonth(prompt, history, avoided, Math.max(0, lost - sum(losses))),
  };
}
