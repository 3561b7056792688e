import { traceOf, type Region } from '../trace';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Section, Zone } from '../../model/assembly';
import { renderPrompt } from '../../model/render';
import { sum } from '../../base/sum';
import { tokensOf } from '../../analysis/tokens';
import { contentOf } from './other-sections';

export interface TokenChange {
  readonly before: number;
  readonly after: number;
  readonly change: number;
  /** True when either side holds built-in text that is known only by its size, or not even so. */
  readonly isEstimate: boolean;
}

/** `own` is the part of the total that the user wrote. */
export type TokenChanges = Readonly<Record<Zone | 'total' | 'own', TokenChange>>;

/** The tokens that were cached before, and that the provider cannot reuse after. */
export interface CacheCost {
  /** Where a hit ends at a block's edge, as with Anthropic, and OpenAI from GPT-5.6. */
  readonly wholeBlock: number;
  /** Where any prefix can hit, as with earlier OpenAI models, Gemini and local servers. */
  readonly fromFirstChange: number;
  readonly isEstimate: boolean;
}

const hasEstimates = ({ assembly }: ResolvedPrompt, zone?: Zone): boolean =>
  assembly.sections.some((each) => each.kind === 'builtin' && each.zone === (zone ?? each.zone));

export function tokenChanges(before: ResolvedPrompt, after: ResolvedPrompt): TokenChanges {
  const changeOf = (key: keyof TokenChanges): TokenChange => {
    const [earlier, later] = [tokensOf(before)[key], tokensOf(after)[key]];
    const isEstimate =
      key !== 'own' &&
      [before, after].some((side) => hasEstimates(side, key === 'total' ? undefined : key));
    return { before: earlier, after: later, change: later - earlier, isEstimate };
  };
  return {
    total: changeOf('total'),
    stable: changeOf('stable'),
    volatile: changeOf('volatile'),
    unknown: changeOf('unknown'),
    own: changeOf('own'),
  };
}

/** A placeholder line stands for several sections, and those before the first changed one hold. */
function unchangedBuiltins(
  region: Region,
  before: ResolvedPrompt,
  after: ResolvedPrompt,
): readonly Section[] {
  const releaseOf = ({ harness, discovery }: ResolvedPrompt): string =>
    `${harness.id}@${discovery.release.version}`;
  if (releaseOf(before) !== releaseOf(after)) return [];
  const others = traceOf(after).regions.find(({ start }) => start === region.start)?.sections;
  const changed = region.sections.findIndex((section, index) => {
    const other = others?.[index];
    if (section.kind !== 'builtin' || other?.kind !== 'builtin') return true;
    return contentOf(section) !== contentOf(other);
  });
  return changed < 0 ? region.sections : region.sections.slice(0, changed);
}

/** `offset` is the first difference. Null when the harness's cached part is not known. */
export function cacheCost(
  before: ResolvedPrompt,
  after: ResolvedPrompt,
  offset: number,
): CacheCost | null {
  const cached = renderPrompt(before, 'stable');
  const isUnknown = ({ assembly }: ResolvedPrompt): boolean =>
    assembly.sections.some(({ zone }) => zone === 'unknown');
  if (!cached && isUnknown(before)) return null;
  if (cached === renderPrompt(after, 'stable'))
    return { wholeBlock: 0, fromFirstChange: 0, isEstimate: false };

  const { stable, withWrapper, count } = tokensOf(before);
  const tokensIn = (sections: readonly Section[]): number => sum(sections.map(withWrapper));
  function lostOf(region: Region): number {
    const whole = tokensIn(region.sections);
    if (region.start >= offset) return whole;
    if (region.sections[0]?.kind !== 'builtin')
      return Math.min(whole, count(cached.slice(offset, region.end)));
    return whole - tokensIn(unchangedBuiltins(region, before, after));
  }
  const lost = traceOf(before).regions.filter(({ zone, end }) => zone === 'stable' && end > offset);
  return {
    wholeBlock: stable,
    fromFirstChange: sum(lost.map(lostOf)),
    isEstimate: hasEstimates(before, 'stable'),
  };
}
