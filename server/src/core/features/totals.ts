import { displayPath } from '../files/paths';
import type { Subject } from '../inspect';
import { SESSION_NAMES, type InputFile } from '../model';
import { lostSpans } from '../input-file';
import { zonesIn } from '../prompt';
import { textAt, totalLength, type Span } from '../text/spans';
import { capitalise, countOf, formatNumber, listOf, percent } from '../text/wording';
import { sum, tokensOf } from '../tokens';
import { hasMessages, messagesOf } from './landing';
import { newerReleaseNote } from './newer-release';
import { describeBudget, sentTokensOf, whyNotSent, zonesOf } from './sizes';

/** "OpenClaw 2026.9.6", and how sure that is. */
export function describeHarness(subject: Subject): string {
  const { harness, workspace, discovery } = subject;
  const { release } = discovery;
  if (workspace.strength === 'assumed') return `${harness.name} (assumed) ${release.version}`;
  const isNewer = newerReleaseNote(subject) !== undefined;
  const doubt =
    harness.reservation ?? (isNewer ? 'newer than checked' : release.isGuess && 'guessed');
  return `${harness.name} ${release.version}${doubt ? ` (${doubt})` : ''}`;
}

const launchNote = ({ host, workspace, startedIn }: Subject): string | undefined =>
  startedIn && `started in ${displayPath(host, workspace.folder, startedIn)}`;

/** What the figures are of. */
export const describeBasis = (subject: Subject): string =>
  `${describeHarness(subject)}, ${launchNote(subject) ?? SESSION_NAMES[subject.session]}, counted in ${tokensOf(subject).tokenizer}`;

/** One line about a file, for above its first line. */
export function fileSummary(subject: Subject, file: InputFile): string {
  const reason = whyNotSent(file);
  if (reason) return `Not sent to the model: ${reason}`;
  const tokens = sentTokensOf(subject, file);
  const { total, isPartial, isEstimate } = tokensOf(subject);
  const lost = totalLength(lostSpans(file));
  return [
    `${countOf(tokens, 'tokens')}${file.role === 'listed' ? ' in the catalogue' : ''}`,
    `${percent(tokens, total)} of ${isPartial ? 'the known' : `a prompt of${isEstimate ? ' about' : ''}`} ${formatNumber(total)}`,
    file.budget && describeBudget(file.budget),
    lost > 0 && `${formatNumber(lost)} not sent`,
    listOf(zonesOf(subject, file).filter((zone) => zone !== 'unknown')),
    hasMessages(subject.assembly) && listOf(messagesOf(subject, file)),
    subject.isGuest && subject.harness.name,
    launchNote(subject),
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

export function totalsOf(subject: Subject, file: InputFile, selections: readonly Span[]): Totals {
  const tokens = tokensOf(subject);
  const { count, total, own, isPartial, isEstimate } = tokens;
  const zones = zonesIn(subject.assembly).map(
    (zone) => `${formatNumber(tokens[zone])} ${zone === 'unknown' ? 'known' : zone}`,
  );
  const selected = sum(selections.map((span) => count(textAt(file.source?.text ?? '', span))));
  const share = whyNotSent(file) ? 'Not sent' : formatNumber(sentTokensOf(subject, file));
  const figures = `${share} / ${isPartial ? '≥' : isEstimate ? '~' : ''}${countOf(total, 'tokens')}`;
  return {
    text: selected > 0 ? `${formatNumber(selected)} selected · ${figures}` : figures,
    detail: [
      selected > 0 &&
        `Selection: ${countOf(selected, 'tokens')}, ${countOf(totalLength(selections), 'characters')}`,
      `${file.title}: ${fileSummary(subject, file)}`,
      `Prompt: ${isEstimate ? 'about ' : ''}${listOf(zones)} tokens, of which ${formatNumber(own)} are yours`,
      ...subject.assembly.pools.map(
        (pool) =>
          `${capitalise(pool.name)}: ${pool.isEstimate ? 'about ' : ''}${describeBudget(pool)}`,
      ),
      describeBasis(subject),
    ]
      .filter(Boolean)
      .join('\n'),
  };
}
