import { pattern, terms, wordCount } from '../patterns';
import { DATE, RELATIVE } from '../shape';
import type { Statement } from '../statements';
import { ATTRIBUTE, SETTING } from '../vocabulary/standing';
import { NOW } from '../vocabulary/time';

/** More words than this make prose, where a number is seldom kept up to date. */
const LONGEST_REPORT = 16;

/** The start of a number that is no part of a name, a path or a version. */
export const NUMBER = /(?<![\w.#/-])[-+−]?[$€£¥]?\d/;

/** A comparison, a tolerance, a range or a version. */
const BOUND = /[<>≤≥±]|\d[%°c]{0,2} ?(?:[–~〜-]|to|bis) ?\d|\d\.\d+\.\d|\bv\d/;
const PAST = pattern`${DATE}|\b(?:19|20)\d\d\b(?![.,]\d)|${terms`was, were, war, fue`}`;

export const isAboutNow = (text: string): boolean => NOW.test(text) || text.includes(RELATIVE);

/** Whether it holds a number that nobody chose, and that is not history. */
export function reportsANumber({ text, gist }: Statement): boolean {
  if (!NUMBER.test(text) || wordCount(gist) > LONGEST_REPORT) return false;
  const isChosen = SETTING.test(gist) || ATTRIBUTE.test(gist) || BOUND.test(gist);
  return !isChosen && (isAboutNow(text) || !PAST.test(gist));
}
