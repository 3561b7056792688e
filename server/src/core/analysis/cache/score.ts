import type { Pause } from '../history';
import { fingerprinted, type Fingerprinted, type Version } from '../history/versions';
import type { ResolvedPrompt } from '../../contract/harness';
import { tokensOf } from '../tokens';
import { cachedTokens, costOfChange, totalOf, type Cost } from './cost';
import { rearranged, type CacheMove } from './moves';

/** What one change would have done with some moves made. */
export interface ChangeOutcome {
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
export const conversationsPerChange = ({ userConfig }: ResolvedPrompt): number =>
  userConfig.cache?.conversationsPerChange ?? 1;

function outcomeOf(before: Fingerprinted, after: Fingerprinted): ChangeOutcome {
  const { prompt } = after;
  // Only the stable block is shared between conversations. A prefix is, wherever the boundary is.
  const unshared = tokensOf(prompt).total - cachedTokens(prompt);
  const upkeep = { wholeBlock: conversationsPerChange(prompt) * unshared, fromFirstChange: 0 };
  return {
    isKept: before.stableHash === after.stableHash,
    isChanged: before.wholeHash !== after.wholeHash,
    tokens: totalOf([costOfChange(before, after).reread, upkeep]),
  };
}

/** Assembles each version again with the moves made. There is an outcome for each but the first. */
export async function outcomesOf(
  versions: readonly Version[],
  moves: readonly CacheMove[],
  pause: Pause,
): Promise<ChangeOutcome[]> {
  const outcomes: ChangeOutcome[] = [];
  let before: Fingerprinted | undefined;
  for (const [index, version] of versions.entries()) {
    await pause(index / versions.length);
    const prompt = rearranged(version.prompt, version.layout, moves);
    const after = prompt === version.prompt ? version : fingerprinted(prompt);
    if (before) outcomes.push(outcomeOf(before, after));
    before = after;
  }
  return outcomes;
}

export const scoreOf = (outcomes: readonly ChangeOutcome[]): Score => ({
  changes: outcomes.length,
  kept: outcomes.filter(({ isKept }) => isKept).length,
  conversationRereads: outcomes.filter(({ isChanged }) => isChanged).length,
  tokens: totalOf(outcomes.map(({ tokens }) => tokens)),
});
