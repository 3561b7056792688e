import { displayPath } from '../base/files/paths';
import { isAssumed, type ResolvedPrompt } from '../contract/harness';
import { SESSION_NAMES, type InputFile } from '../model/assembly';
import { textAt, totalLength, type Span } from '../base/text/spans';
import { countOf, percent } from '../base/text/wording';
import { sum } from '../base/sum';
import { tokensOf } from '../analysis/tokens';
import {
  counted,
  describeFigure,
  describeTokenizer,
  describeTokens,
  describeWindowUse,
  formatFigure,
  promptFigure,
  windowUseOf,
} from './figures';
import { newerReleaseNote } from './newer-release';
import { describeCut, sentTokensOf, whyNotSent } from './sizes';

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
  `${describeHarness(prompt)}, ${launchNote(prompt) ?? SESSION_NAMES[prompt.session]}, counted in ${describeTokenizer(prompt)}`;

/** For a narrow place. A skill goes by its folder's name, and a name that many files have keeps that too. */
export function shortNameOf(title: string): string {
  const parts = title.split(/[/\\]/);
  const [name = title, folder] = parts.toReversed();
  if (folder === undefined || !/^[A-Z]+[.a-z]*\.md$/.test(name)) return name;
  return name === 'SKILL.md'
    ? folder
    : `${parts[0] === '~' && parts.length > 2 ? '~/' : ''}${folder}/${name}`;
}

/** One line about a file, for above its first line. The answer comes first. */
export function fileSummary(prompt: ResolvedPrompt, file: InputFile): string {
  const reason = whyNotSent(file);
  const reader = [prompt.harness.name, launchNote(prompt)].filter(Boolean).join(' ');
  if (reason) return `Not sent${file.exclusion?.isDeferred ? ' yet' : ''} by ${reader}: ${reason}`;
  const { budget, role, status } = file;
  return [
    status === 'truncated' && describeCut(file),
    `${describeTokens(prompt, sentTokensOf(prompt, file))} ${role === 'listed' ? 'listed' : 'sent'} by ${reader}`,
    budget && role !== 'listed' && `${percent(budget.used, budget.limit.value)} of the limit`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export interface Totals {
  /** Short enough for a status bar. */
  readonly text: string;
  /** Whether a limit cuts the file. */
  readonly isCut: boolean;
  /** Plain text, a fact to a line. */
  readonly detail: string;
}

export function totalsOf(
  prompt: ResolvedPrompt,
  file: InputFile,
  selections: readonly Span[],
): Totals {
  const { count, own } = tokensOf(prompt);
  const figure = (tokens: number): string => formatFigure(counted(prompt, tokens));
  const selected = sum(selections.map((span) => count(textAt(file.source?.text ?? '', span))));
  const whole = describeFigure(promptFigure(prompt));
  const figures = `${whyNotSent(file) ? 'Not sent' : figure(sentTokensOf(prompt, file))} / ${whole}`;
  const use = windowUseOf(prompt);
  return {
    text: selected > 0 ? `${figure(selected)} selected · ${figures}` : figures,
    isCut: file.status === 'truncated' || file.status === 'dropped',
    detail: [
      selected > 0 &&
        `Selection: ${describeTokens(prompt, selected)}, ${countOf(totalLength(selections), 'characters')}`,
      `${file.title}: ${fileSummary(prompt, file)}`,
      `Prompt: ${whole}, of which ${figure(own)} are yours`,
      use && `Context window: ${describeWindowUse(use)}`,
      describeBasis(prompt),
    ]
      .filter(Boolean)
      .join('\n'),
  };
}
