import type { Pause } from '../history';
import { fingerprinted, type Fingerprinted, type Version } from '../history/versions';
import type { Subject } from '../inspect';
import { tokensOf } from '../tokens';
import { cachedTokens, costOfChange, totalOf, type Cost } from './cost';
import { rearranged, type Move } from './moves';

/** What one change would have done with some moves made. */
export interface Outcome {
  readonly isKept: boolean;
  /** True when the prompt changes at all, so that the conversation after it is read again. */
  readonly isChanged: boolean;
  /** With what new conversations read before the next change. */
  readonly tokens: Cost;
}

export interface Score {
  readonly changes: number;
  /** The changes that leave the stable part cached. */
  readonly kept: number;
  /** Those that make the provider read the conversation again. */
  readonly conversationRereads: number;
  /** The system prompt's tokens that are read at the full price. */
  readonly tokens: Cost;
}

/** One, as a long conversation is the rule and commits are fewer than edits. */
export const conversationsPerChange = ({ choices }: Subject): number =>
  choices.cache?.conversationsPerChange ?? 1;

function outcomeOf(before: Fingerprinted, after: Fingerprinted): Outcome {
  const { subject } = after;
  // Only the stable block is shared between conversations. A prefix is, wherever the boundary is.
  const unshared = tokensOf(subject).total - cachedTokens(subject);
  const upkeep = { wholeBlock: conversationsPerChange(subject) * unshared, fromFirstChange: 0 };
  return {
    isKept: before.stablePrint === after.stablePrint,
    isChanged: before.wholePrint !== after.wholePrint,
    tokens: totalOf([costOfChange(before, after).reread, upkeep]),
  };
}

/** Assembles each version again with the moves made. There is an outcome for each but the first. */
export async function outcomesOf(
  versions: readonly Version[],
  moves: readonly Move[],
  pause: Pause,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  let before: Fingerprinted | undefined;
  for (const [index, version] of versions.entries()) {
    await pause(index / versions.length);
    const subject = rearranged(version.subject, version.layout, moves);
    const after = subject === version.subject ? version : fingerprinted(subject);
    if (before) outcomes.push(outcomeOf(before, after));
    before = after;
  }
  return outcomes;
}

export const scoreOf = (outcomes: readonly Outcome[]): Score => ({
  changes: outcomes.length,
  kept: outcomes.filter(({ isKept }) => isKept).length,
  conversationRereads: outcomes.filter(({ isChanged }) => isChanged).length,
  tokens: totalOf(outcomes.map(({ tokens }) => tokens)),
});
