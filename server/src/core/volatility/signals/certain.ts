// The forms that are volatile under any heading.
import type { Pattern } from '../pattern';
import { anyOf, pattern, terms } from '../patterns';
import { DATE, TIME, TIME_MARKS } from '../shape';
import { MONTH } from '../spellings';
import { COMMAND, RULE, SAMPLE } from '../vocabulary/standing';
import { LATEST, PRESENT, REWRITTEN } from '../vocabulary/time';
import { LINK, MOMENT } from './moments';

const SPELLED_OUT = terms`
  today, noon, midday, midnight, (?:half|quarter|ten|twenty|five) (?:past|to), o'clock, heute, hoy,
  今[天日], 本日, [一二三四五六七八九十][点時]
`;

const OPENING = pattern`^[^a-z\d${TIME_MARKS}\u3040-\u9fff]{0,6}`;
const QUALIFIER = pattern`(?:时间|時間|日期|日時|時刻|日| (?:date|time|at|on))?(?: ?\([^()]{0,40}\)| in [a-z ]{3,20}(?=:))?`;
/** After a colon, anything that starts like a date will do, so no spelling is missed. */
const VALUE = anyOf(
  pattern`${LINK}[${TIME_MARKS}]`,
  pattern` ?[:=—–-] ?(?! ?(?:${COMMAND}|see|may) [a-z])(?:\S{1,12} ){0,3}?\S{0,4}?${anyOf(pattern`[\d${TIME_MARKS}]`, MONTH, SPELLED_OUT)}`,
);

const BARE_MOMENT = pattern`${OPENING}(?:the |el |den )?${MOMENT}[ .)\]—–=-]*$`;
const DATE_AND_ONE_TIME = pattern`^(?=.*${DATE})[^${TIME}]*${TIME}[^${TIME}]*$`;
const UPDATE_LABEL = pattern`${OPENING}${LATEST}[ _-]?${REWRITTEN}`.cuedBy(
  pattern`${OPENING}${LATEST}`,
);
const TIME_LABEL = pattern`${OPENING}(?:the )?${PRESENT}`;
const LAST_UPDATED = pattern`${UPDATE_LABEL}${QUALIFIER}${VALUE}`.cuedBy(UPDATE_LABEL);
const CURRENT_TIME = pattern`${TIME_LABEL}${QUALIFIER}${VALUE}`.cuedBy(TIME_LABEL);

export const isBareDateTime = (shape: string): boolean =>
  DATE_AND_ONE_TIME.test(shape) && BARE_MOMENT.test(shape);

/** "Current time: always 24-hour" is a rule. "Current time: 9:00, always UTC" is not. */
function opens(form: Pattern, shape: string): boolean {
  const opening = form.exec(shape)?.[0];
  if (opening === undefined) return false;
  const judged = MOMENT.test(opening) && opening.includes(':') ? opening : shape;
  return !RULE.test(judged) && !SAMPLE.test(judged);
}

export function certainKindOf(shape: string): 'stamp' | 'clock' | undefined {
  if (isBareDateTime(shape) || opens(LAST_UPDATED, shape)) return 'stamp';
  return opens(CURRENT_TIME, shape) ? 'clock' : undefined;
}
