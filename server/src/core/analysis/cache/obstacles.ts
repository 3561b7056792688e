// Why no plan is offered, as sentences that name the obstacle.
import { countOf, listOf } from '../../base/text/wording';
import type { ResolvedPrompt } from '../../contract/harness';
import { omitted } from '../../model/input-file';
import { sectionsChangedIn, changesIn, missesIn, type History } from '../history';
import { cachedTokens, isCacheOff, providerFor } from './cost';
import type { Backtest, Plan } from './plan';
import { ignoresBoundary } from './providers';

/** With fewer, neither half of the history says anything about the other. */
const MIN_CHANGES = 10;

/** What rules out every move before any is tried. */
export function whyRuledOut(prompt: ResolvedPrompt, history: History): string | undefined {
  const { harness, discovery } = prompt;
  const { name, minimumTokens } = providerFor(prompt);
  const changes = changesIn(history);
  if (changes === 0) return 'There is no change to the prompt to plan from.';
  if (!discovery.caching.zones.stable) return discovery.caching.cost;
  if (isCacheOff(prompt)) return 'Caching is turned off, so no move can help.';
  if (cachedTokens(prompt) === 0)
    return `The stable part is below the ${countOf(minimumTokens, 'tokens')} that ${name ?? 'a provider'} starts to cache at, so no move can help.`;
  if (missesIn(history).length === 0) return 'No change has spoilt the cache.';
  if (!discovery.volatilePlace && !discovery.onDemandFolder)
    return `${harness.name} has no place for text that changes.`;
  return changes < MIN_CHANGES
    ? `There is too little history for a plan: ${countOf(changes, 'changes')}, where it takes ${MIN_CHANGES} to test one.`
    : undefined;
}

/** The files that are cut, among those that text would leave or go to. */
function cutFiles(prompt: ResolvedPrompt, history: History): string[] {
  const paths = sectionsChangedIn(history, prompt)
    .filter(({ sectionHistory }) => sectionHistory.misses.length > 0)
    .map(({ file }) => file.path);
  return prompt.assembly.files
    .filter(({ path }) => paths.includes(path) || path === prompt.discovery.volatilePlace?.path)
    .filter((file) => file.role === 'instructions' && omitted(file, 'limit').length > 0)
    .map(({ title }) => title);
}

/** For a search that found nothing. */
export function whyNoMove(prompt: ResolvedPrompt, history: History, { refused }: Plan): string {
  const { discovery } = prompt;
  const provider = providerFor(prompt);
  if (!discovery.volatilePlace)
    return `No move pays. ${prompt.harness.name} has no cache boundary to move text below.`;
  if (ignoresBoundary(provider))
    return `No move pays. With this model ${provider.name} caches a message whole, so a boundary inside it keeps nothing.`;
  const cut = cutFiles(prompt, history);
  if (cut.length > 0)
    return `No move pays while ${listOf(cut)} ${cut.length > 1 ? 'are' : 'is'} cut to fit a limit: a cut shifts with each edit, and a boundary below it keeps nothing. Shorten the text or raise the limit, then plan again.`;
  return refused.length > 0
    ? 'No move pays but those that failed their proof.'
    : 'No move pays. What still changes is too scattered, or too large to be read uncached each time.';
}

/** A plan fits the history that it was made from, so only changes that it has not seen can show its worth. */
export function whyUnproven(
  prompt: ResolvedPrompt,
  { moves, before, after }: Backtest,
): string | undefined {
  const { matching } = providerFor(prompt);
  if (moves === 0)
    return 'No plan is offered, as none can be tested yet: no move paid in the older half of the history, and what changes now is too new to rely on.';
  return after.tokens[matching] < before.tokens[matching]
    ? undefined
    : `No plan is offered, as the text that changes does not stay the same: one made from the older half of the history saved nothing on the newer ${countOf(after.changes, 'changes')}.`;
}
