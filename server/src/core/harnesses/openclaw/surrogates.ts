// Cutting text without splitting a surrogate pair.
import type { Span } from '../../base/text/spans';
import { sizeOf, slice, textOf, type Traced } from '../../base/text/traced';
import type { ReleaseRules } from './releases';

type PairRule = Pick<ReleaseRules, 'cutKeepsSurrogatePairs'>;

const splitsPair = (text: string, offset: number): boolean =>
  offset > 0 && (text.codePointAt(offset - 1) ?? 0) > 0xffff;

/** Gives up a surrogate pair that the span would split, in the releases that do. */
export function wholePairs(text: string, { start, end }: Span, rules: PairRule): Span {
  if (!rules.cutKeepsSurrogatePairs) return { start, end };
  return {
    start: splitsPair(text, start) ? start + 1 : start,
    end: splitsPair(text, end) ? end - 1 : end,
  };
}

export const clip = (traced: Traced, limit: number, rules: PairRule): Traced =>
  sizeOf(traced) <= limit
    ? traced
    : slice(traced, 0, wholePairs(textOf(traced), { start: 0, end: limit }, rules).end);
