import { anyOf, pattern, terms } from '../patterns';
import { DATE, TIME, TIME_MARKS, WEEKDAY } from '../shape';
import { MONTH } from '../spellings';
import type { Statement } from '../statements';
import { CLOCK, DATE_LABEL, NOW, PRESENT, TODAY, TOMORROW, WEEK_NUMBER } from '../vocabulary/time';
import { LINK, MOMENT } from './moments';

const PART_OF_DAY = terms`
  late, early, just (?:after|past|before), nearly, almost, morning, afternoon, evening, night
`;
const ORDINAL = pattern`the \d\d?(?:st|nd|rd|th)`;
/** "It's 9:00 that she prefers" and "now 9:00 instead of 8:00" state no time. */
const END_OF_CLOCK = anyOf(
  pattern`[.,!()、]|$| [—–-]|です`,
  pattern` ${terms`here, there, now, today, on, in, for, where, and, hier, aquí, en, de la`}`,
  pattern` ${anyOf(PART_OF_DAY, ORDINAL)}`,
);
const CLAUSE_START = pattern`(?:^|[,(:—] ?)(?:the |right )?`;
const DAY = anyOf(TODAY, TOMORROW);
const NUMBERED_WEEK = pattern`${WEEK_NUMBER}:? ?\d`;
const DAY_OF_MANY = pattern`${terms`day, week, tag, día`} \d+ ${terms`of, von, de`} (?:\d|the )`;

const FORMS = [
  // "Remember that today is Friday"
  pattern`${PRESENT}(?: ?\([^()]*\)| (?:in|for|en) [^:]{2,24}?)?${LINK}(?:${PART_OF_DAY} (?:of )?)?${anyOf(`[${TIME_MARKS}]`, MONTH, ORDINAL)}`.cuedBy(
    PRESENT,
  ),
  // "It's Monday night"
  pattern`${CLAUSE_START}${CLOCK}(?: (?:in|for) [a-z ]{2,20}:)?${LINK}(?:${PART_OF_DAY} )?${MOMENT}${END_OF_CLOCK}`.cuedBy(
    MOMENT,
    CLOCK,
  ),
  // "The time where Ana lives is 7:41"
  pattern`^(?:the |[a-z]+'s )(?:local )?(?:time|date) (?:where|here|in|for|at)\b[^:]{0,30} is [${TIME_MARKS}]`.cuedBy(
    /time|date/,
  ),
  // "Today is a holiday (25 May)"
  pattern`^${terms`today(?:'s| is) (?:an?|the|day), the (?:current )?year is \d+, current year:? \d+, heute ist, hoy es, (?:ahora )?son las \d+, 今天是, 今は\d{4}年`}`,
  // "Date: Thursday 19 February"
  pattern`^${DATE_LABEL} ?[:=] ?(?:${WEEKDAY},? (?:the |den |der )?[${DATE}\d]|${DATE}${LINK}[${WEEKDAY}${TIME}])`.cuedBy(
    DATE_LABEL,
  ),
  // "Today (23 July)"
  pattern`^${DAY}(?:'s [a-z]+)?[ (,:—–-]{0,3}[${DATE}${TIME}${WEEKDAY}]`,
  // "Thursday 19 February", and no more
  pattern`^[(\[]?(?:${WEEKDAY},? ${DATE}|${DATE},? ?\(?${WEEKDAY})[)\].]?$`,
  // "We are in week 41"
  pattern`${anyOf(CLOCK, NOW)}(?: is| ist| es|是|は|:)? ?(?:in |die |la )?${NUMBERED_WEEK}`.cuedBy(
    NUMBERED_WEEK,
  ),
  pattern`^(?:iso|calendar) week:? \d\d?\b|^${WEEK_NUMBER}: ?\d\d?\b`,
  // "Day 12 of 30"
  pattern`(?:^|${anyOf(CLOCK, PRESENT, ':')} ?)${DAY_OF_MANY}`.cuedBy(DAY_OF_MANY),
];

/** Whether it is true only of the day or the minute in which it was written. */
export const isClock = ({ text }: Statement): boolean => FORMS.some((form) => form.test(text));
