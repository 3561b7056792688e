import { displayPath } from '../base/files/paths';
import { isAssumed, type ResolvedPrompt } from '../contract/harness';
import { SESSION_NAMES, type InputFile } from '../model/assembly';
import { lostSpans } from '../model/input-file';
import { zonesIn } from '../model/render';
import { textAt, totalLength, type Span } from '../base/text/spans';
import { capitalise, countOf, formatNumber, listOf, percent } from '../base/text/wording';
import { sum } from '../base/sum';
import { tokensOf } from '../analysis/tokens';
import { hasMessages, messagesOf } from './landing';
import { newerReleaseNote } from './newer-release';
import { describeBudget, sentTokensOf, whyNotSent, zonesOf } from './sizes';

/** "OpenClaw 2026.9.6", and how sure that is. */
export function describeHarness(prompt: ResolvedPrompt): string {
  const { harness, workspace, discovery } = prompt;
  const { release } = discovery;
  if (isAssumed(workspace)) return `${harness.name} (assumed) ${release.version}`;
  const isNewer = newerReleaseNote(prompt) !== undefined;
  const doubt =
    harness.reservation ?? (isNewer ? 'newer than checked' : release.isGuess && 'guessed');
  return `${harness.name} ${release.version}${doubt ? ` (${doubt})` : ''}`;
}

const launchNote = ({ host, workspace, startedIn }: ResolvedPrompt): string | undefined =>
  startedIn && `started in ${displayPath(host, workspace.folder, startedIn)}`;

/** What the figures are of. */
export const describeBasis = (prompt: ResolvedPrompt): string =>
  `${describeHarness(prompt)}, ${launchNote(prompt) ?? SESSION_NAMES[prompt.session]}, counted in ${tokensOf(prompt).tokenizer}`;

/** One line about a file, for above its first line. */
export function fileSummary(prompt: ResolvedPrompt, file: InputFile): string {
  const reason = whyNotSent(file);
  if (reason) return `Not sent to the model: ${reason}`;
  const tokens = sentTokensOf(prompt, file);
  const { total, isPartial, isEstimate } = tokensOf(prompt);
  const lost = totalLength(lostSpans(file));
  return [
    `${countOf(tokens, 'tokens')}${file.role === 'listed' ? ' in the catalogue' : ''}`,
    `${percent(tokens, total)} of ${isPartial ? 'the known' : `a prompt of${isEstimate ? ' about' : ''}`} ${formatNumber(total)}`,
    file.budget && describeBudget(file.budget),
    lost > 0 && `${formatNumber(lost)} not sent`,
    listOf(zonesOf(prompt, file).filter((zone) => zone !== 'unknown')),
    hasMessages(prompt.assembly) && listOf(messagesOf(prompt, file)),
    (prompt.reader.harnesses[0] !== prompt.harness || prompt.reader.harnesses.length > 1) &&
      prompt.harness.name,
    launchNote(prompt),
    ...(file.notes ?? []),
  ]
    .filter(Boolean)
    .join(' · ');
}

export interface Totals {
  /** Short enough for a status bar. */
  readonly text: string;
  /** Plain text, a fact to a line. */
  readonly detail: string;
}

export function totalsOf(
  prompt: ResolvedPrompt,
  file: InputFile,
  selections: readonly Span[],
): Totals {
  const tokens = tokensOf(prompt);
  const { count, total, own, isPartial, isEstimate } = tokens;
  const zones = zonesIn(prompt.assembly).map(
    (zone) => `${formatNumber(tokens[zone])} ${zone === 'unknown' ? 'known' : zone}`,
  );
  const selected = sum(selections.map((span) => count(textAt(file.source?.text ?? '', span))));
  const share = whyNotSent(file) ? 'Not sent' : formatNumber(sentTokensOf(prompt, file));
  const figures = `${share} / ${isPartial ? '≥' : isEstimate ? '~' : ''}${countOf(total, 'tokens')}`;
  return {
    text: selected > 0 ? `${formatNumber(selected)} selected · ${figures}` : figures,
    detail: [
      selected > 0 &&
        `Selection: ${countOf(selected, 'tokens')}, ${countOf(totalLength(selections), 'characters')}`,
      `${file.title}: ${fileSummary(prompt, file)}`,
      `Prompt: ${isEstimate ? 'about ' : ''}${listOf(zones)} tokens, of which ${formatNumber(own)} are yours`,
      ...prompt.assembly.pools.map(
        (pool) =>
          `${capitalise(pool.name)}: ${pool.isEstimate ? 'about ' : ''}${describeBudget(pool)}`,
      ),
      describeBasis(prompt),
    ]
      .filter(Boolean)
      .join('\n'),
  };
}
