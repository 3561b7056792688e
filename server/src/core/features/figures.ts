// Token counts in words. Every view takes them from here, so that one thing has one number.
import { contextWindowOf } from '../analysis/models';
import { isUnsized, tokensOf } from '../analysis/tokens';
import { sum } from '../base/sum';
import { countOf, formatNumber, percent } from '../base/text/wording';
import type { ResolvedPrompt } from '../contract/harness';
import type { Section, Zone } from '../model/assembly';
import type { Usage } from '../model/capture';
import { catalogueOf, isOwn } from '../model/render';

/** A count, and how sure it is. */
export interface Figure {
  readonly tokens: number;
  readonly isEstimate: boolean;
  /** True when it leaves out text of unknown size. */
  readonly isPartial?: boolean;
}

/** "340", "~5,500", "≥900" or "?". */
export function formatFigure({ tokens, isEstimate, isPartial }: Figure): string {
  if (isPartial) return tokens > 0 ? `≥${formatNumber(tokens)}` : '?';
  return `${isEstimate ? '~' : ''}${formatNumber(tokens)}`;
}

export function describeFigure(figure: Figure): string {
  if (figure.isPartial && figure.tokens === 0) return 'size unknown';
  return `${formatFigure(figure)} ${figure.tokens === 1 ? 'token' : 'tokens'}`;
}

/** For a count of known text. */
export const counted = (prompt: ResolvedPrompt, tokens: number): Figure => ({
  tokens,
  isEstimate: !tokensOf(prompt).isCountExact,
});

export const describeTokens = (prompt: ResolvedPrompt, tokens: number): string =>
  describeFigure(counted(prompt, tokens));

/** Without their wrappers, unless `tokens` says otherwise. */
export const figureOf = (
  prompt: ResolvedPrompt,
  sections: readonly Section[],
  tokens = sum(sections.map(tokensOf(prompt).of)),
): Figure => ({
  tokens,
  isEstimate: !tokensOf(prompt).isCountExact || sections.some(({ kind }) => kind === 'builtin'),
  isPartial: sections.some(isUnsized),
});

export const sectionsIn = ({ assembly }: ResolvedPrompt, zone: Zone): Section[] =>
  assembly.sections.filter((section) => section.zone === zone);

export const zoneFigure = (prompt: ResolvedPrompt, zone: Zone): Figure =>
  figureOf(prompt, sectionsIn(prompt, zone), tokensOf(prompt)[zone]);

export const promptFigure = (prompt: ResolvedPrompt): Figure =>
  figureOf(prompt, prompt.assembly.sections, tokensOf(prompt).total);

/** The harness's own text in a zone. It takes the wrappers too, so that a zone's rows add up. */
export function builtinIn(
  prompt: ResolvedPrompt,
  zone: Zone,
): { sections: Section[]; figure: Figure } {
  const all = sectionsIn(prompt, zone);
  const sections = all.filter((section) => !isOwn(prompt.assembly, section));
  const own = all.filter((section) => isOwn(prompt.assembly, section));
  const tokens = tokensOf(prompt)[zone] - figureOf(prompt, own).tokens;
  return { sections, figure: figureOf(prompt, sections, Math.max(0, tokens)) };
}

export const BUILTIN_NAME = 'Built-in text';

/** A catalogue's name stands for its entries, and a tag has none. */
export const sectionName = (section: Section): string | undefined =>
  catalogueOf(section) ??
  (section.kind === 'file' || (section.kind === 'text' && section.isMarker)
    ? undefined
    : section.title);

/** The volatile zone takes what rounding leaves, so that the two make 100%. */
export function zoneShare(prompt: ResolvedPrompt, zone: Zone): string {
  const { stable, total } = tokensOf(prompt);
  const share = total > 0 ? Math.round((100 * stable) / total) : 0;
  return `${zone === 'stable' ? share : 100 - share}%`;
}

export interface WindowUse {
  readonly window: number;
  /** The prompt and the tool schemas, which is what a conversation starts with. */
  readonly used: number;
}

export function windowUseOf(prompt: ResolvedPrompt): WindowUse | undefined {
  const window = contextWindowOf(prompt);
  const { total, tools = 0 } = tokensOf(prompt);
  return window === undefined ? undefined : { window, used: total + tools };
}

export const describeWindowUse = ({ used, window }: WindowUse): string =>
  `${percent(used, window)} of ${countOf(window, 'tokens')}`;

/** "o200k_base", or "claude (estimated)". */
export function describeTokenizer(prompt: ResolvedPrompt): string {
  const { tokenizer, isCountExact } = tokensOf(prompt);
  return isCountExact ? tokenizer : `${tokenizer} (estimated)`;
}

export const describeUsage = ({ promptTokens, cachedTokens }: Usage, estimate: number): string =>
  `The provider counted ${countOf(promptTokens, 'tokens')} in the last conversation's first request, and read ${percent(cachedTokens, promptTokens)} from its cache. Our estimate, with the tool schemas and without the first message, is ${formatNumber(estimate)}.`;
