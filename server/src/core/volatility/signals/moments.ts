import { anyOf, pattern, terms } from '../patterns';
import { DATE, RELATIVE, UNROUNDED, TIME, TIME_MARKS } from '../shape';
import { TODAY } from '../vocabulary/time';

const LINKING_WORD = terms`
  on, at, in, the, about, around, was, is, am, um, der, den, ist, el, a las?, son las, del?, es, à,
  le, (?:utc|gmt)(?:[+−-]\d\d?(?::\d\d)?)?, [ecmp][sd]t, jst, 于, 於, 在, 是, 为, 為, は, の
`;

/** What may stand between a label and its date, or between a date and its time. */
export const LINK = pattern`${anyOf(pattern`[\s:=,.'(\[@~—–|/_→·•-]`, LINKING_WORD)}{0,8}`;

/** A date, a time and a weekday, in any order, taken as one value. */
export const MOMENT = pattern`(?:${TODAY}${LINK})?[${TIME_MARKS}](?:\)?${LINK}[${TIME_MARKS}]){0,5}(?: ${TODAY})?`;

export interface Moment {
  readonly before: string;
  readonly after: string;
  readonly hasDate: boolean;
  readonly hasTime: boolean;
  readonly isUnrounded: boolean;
  /** Told from the present, as "today at 9:00" and "an hour ago" are. */
  readonly isRelative: boolean;
}

/** The first moment that the text names. */
export function momentIn(text: string): Moment | undefined {
  const match = MOMENT.exec(text);
  if (!match) return undefined;
  const [marks] = match;
  return {
    before: text.slice(0, match.index),
    after: text.slice(match.index + marks.length),
    hasDate: marks.includes(DATE),
    hasTime: marks.includes(TIME),
    isUnrounded: marks.includes(UNROUNDED),
    isRelative: marks.includes(RELATIVE) || TODAY.test(marks),
  };
}
