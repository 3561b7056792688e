import type { History } from '../history';
import type { Fingerprinted } from '../history/versions';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Section } from '../../model/assembly';
import { wrappedText } from '../../model/render';
import { memoize } from '../../base/memoize';
import { sum } from '../../base/sum';
import { modelOf } from '../models';
import { tokensOf } from '../tokens';
import { providerOf, type Matching, type Provider } from './providers';

/** Tokens, under each way of matching. */
export type Cost = Readonly<Record<Matching, number>>;

export interface ChangeCost {
  /** The cached tokens of the stable part that cannot be reused. */
  readonly lost: Cost;
  /** All of the system prompt that is read at the full price, the volatile part included. */
  readonly reread: Cost;
}

const NOTHING: Cost = { wholeBlock: 0, fromFirstChange: 0 };

export const totalOf = (costs: readonly Cost[]): Cost => ({
  wholeBlock: sum(costs.map(({ wholeBlock }) => wholeBlock)),
  fromFirstChange: sum(costs.map(({ fromFirstChange }) => fromFirstChange)),
});

export const providerFor = (prompt: ResolvedPrompt): Provider => providerOf(modelOf(prompt));

/** Whether the provider must be asked to cache, and is not. */
export const isCacheOff = (prompt: ResolvedPrompt): boolean =>
  prompt.discovery.caching.retention === 'none' && !providerFor(prompt).isAutomatic;

/** A token that misses is written to the cache, where one that hits is only read. */
export function moneyFor(prompt: ResolvedPrompt, tokens: number): number | null {
  const price = prompt.userConfig.cache?.price;
  if (price === undefined) return null;
  const { read, write, longWrite } = providerFor(prompt);
  const rate = (prompt.discovery.caching.retention === 'long' ? longWrite : write) - read;
  return (tokens * rate * price) / 1e6;
}

/** A prefix of that many tokens, or none if it is too short. Tool schemas come first, and count. */
function cacheable(prompt: ResolvedPrompt, tokens: number): number {
  const prefix = tokens + (tokensOf(prompt).tools ?? 0);
  return prefix >= providerFor(prompt).minimumTokens && !isCacheOff(prompt) ? tokens : 0;
}

export const cachedTokens = (prompt: ResolvedPrompt): number =>
  cacheable(prompt, tokensOf(prompt).stable);

const knownOf = (section: Section | undefined): string =>
  !section || section.kind === 'builtin' ? JSON.stringify(section ?? '') : wrappedText(section);

/** The tokens that both prompts start with. */
function sharedTokens(before: ResolvedPrompt, after: ResolvedPrompt): number {
  const { withWrapper, count } = tokensOf(before);
  let shared = 0;
  for (const [index, section] of before.assembly.sections.entries()) {
    const [earlier, later] = [knownOf(section), knownOf(after.assembly.sections[index])];
    if (earlier === later) shared += withWrapper(section);
    else if (section.kind === 'builtin') break;
    else {
      let length = 0;
      while (earlier[length] === later[length]) length++;
      return shared + count(earlier.slice(0, length));
    }
  }
  return shared;
}

export function costOfChange(before: Fingerprinted, after: Fingerprinted): ChangeCost {
  if (before.wholeHash === after.wholeHash) return { lost: NOTHING, reread: NOTHING };
  const cached = cachedTokens(before.prompt);
  const shared = cacheable(before.prompt, sharedTokens(before.prompt, after.prompt));
  const isMiss = before.stableHash !== after.stableHash;
  const { total } = tokensOf(after.prompt);
  return {
    lost: isMiss ? { wholeBlock: cached, fromFirstChange: Math.max(0, cached - shared) } : NOTHING,
    reread: {
      wholeBlock: total - (isMiss ? 0 : cached),
      fromFirstChange: Math.max(0, total - shared),
    },
  };
}

const costsFrom = memoize<ResolvedPrompt, WeakMap<ResolvedPrompt, ChangeCost>>(() => new WeakMap());

/** Of the change that led to that version. */
export function costAt({ versions }: History, at: number): ChangeCost {
  const [before, after] = [versions[at - 1], versions[at]] as [Fingerprinted, Fingerprinted];
  const known = costsFrom(before.prompt);
  const cost = known.get(after.prompt) ?? costOfChange(before, after);
  known.set(after.prompt, cost);
  return cost;
}

export const lostIn = (history: History, changes: readonly number[]): Cost =>
  totalOf(changes.map((at) => costAt(history, at).lost));
