import { anyOf, pattern, terms, wordCount } from '../patterns';
import type { Statement } from '../statements';
import { HABIT, OCCASION, TIMETABLE } from '../vocabulary/standing';
import { CARRIED_OUT, LATEST, NEXT, REWRITTEN, ROUTINE } from '../vocabulary/time';
import { OUTCOME } from '../vocabulary/work';
import { momentIn, type Moment } from './moments';

/** More words than this before a date make a sentence about an event. */
const LONGEST_LEAD = 10;

const NARRATION = terms`was, were, we, i, he, she, they, wurde, fue, (?<!(?:up|online|down|new) )since, seit, desde`;
const AGENT = terms`by, via, from, von, durch, por, desde, 由`;
/** What may follow a stamp. A sentence there makes it a dated note, which stays. */
const REMARK = pattern`^${anyOf(pattern`[)\].]*$`, pattern` ?[(/]`, pattern` ?${AGENT}`, pattern` ?[,—–-] ?(?:\S+ ){0,3}\S+$`)}`;
const REWRITTEN_LAST = pattern`${REWRITTEN}(?: ${AGENT} [^,:]{1,30}|(?: [^ ]+){0,2})[^ ]{0,4} ?\(?$`;
/** Chinese and Japanese put the verb after the time. */
const VERB_AFTER = pattern`^ ?[にの]?.{0,4}?${anyOf(REWRITTEN, '現在|済み?|检查|確認')}(?:済み?|[过了]|完[成毕了]|され(?:まし)?た)?(?:[)の:,、]|$)`;

const LAST_DONE = pattern`${LATEST} ${OUTCOME}`;
const REPEATS = pattern`${LATEST}|${NEXT}|^${REWRITTEN}|${REWRITTEN}:? ?$`;

const isExact = ({ hasDate, hasTime, isRelative }: Moment): boolean =>
  isRelative || (hasDate && hasTime);

/** A time of day or a weekday comes round again, so with the present tense it is a schedule. */
const isRecurring = ({ before, after, hasDate, hasTime, isRelative }: Moment): boolean =>
  !hasDate && !isRelative && (hasTime ? HABIT.test(before + after) : !before.endsWith(': '));

/** "Previous scan: 11 May" */
const isLatestOfMany = (moment: Moment): boolean =>
  LATEST.test(moment.before) &&
  (isExact(moment) || ROUTINE.test(moment.before + moment.after) || LAST_DONE.test(moment.before));

/** "Next poll at 15:30" */
const isNextOfMany = ({ before, hasTime }: Moment): boolean =>
  hasTime && NEXT.test(before) && ROUTINE.test(before);

/** "Compiled on 6 October" */
function isTimeOfWriting(moment: Moment): boolean {
  const { before, after, hasTime } = moment;
  if (VERB_AFTER.test(after)) return true;
  if (isExact(moment)) return REWRITTEN.test(before);
  return REWRITTEN_LAST.test(before) && (hasTime || REMARK.test(after)) && !NARRATION.test(before);
}

/** "Inbox checked at 10:35" */
const isTimeOfRoutine = ({ before, after, hasTime }: Moment): boolean =>
  hasTime && before !== '' && CARRIED_OUT.test(before + after) && !NARRATION.test(before);

/** "heartbeat: 2026-05-07 22:14" */
const isRecordedByProgram = (moment: Moment, { label, value }: Statement): boolean =>
  wordCount(value) <= 1 && isExact(moment) && ROUTINE.test(label);

/** "Written by the summariser on 8 July at 04:10" */
const isTimeOfAction = (moment: Moment): boolean =>
  isExact(moment) &&
  OUTCOME.test(moment.before) &&
  REMARK.test(moment.after) &&
  !NARRATION.test(moment.before);

/** "Mail 07:58". Nobody plans for such a time, except in a timetable. */
const isReadOffAClock = ({ isUnrounded, after }: Moment, { text, gist }: Statement): boolean =>
  isUnrounded &&
  wordCount(gist) <= LONGEST_LEAD &&
  REMARK.test(after) &&
  ![NARRATION, HABIT, OCCASION, TIMETABLE].some((words) => words.test(text));

/** "The parcel arrived an hour ago" */
const isRecentEvent = (
  { isRelative, hasTime, after }: Moment,
  { text, label }: Statement,
): boolean => isRelative && (hasTime || label !== '' || OUTCOME.test(text) || after.length <= 1);

const FORMS = [
  isLatestOfMany,
  isNextOfMany,
  isTimeOfWriting,
  isTimeOfRoutine,
  isRecordedByProgram,
  isTimeOfAction,
  isReadOffAClock,
  isRecentEvent,
];

/** Whether it gives the time of something that is done again and again. */
export function isStamp(statement: Statement): boolean {
  const moment = momentIn(statement.text);
  if (!moment || wordCount(moment.before) > LONGEST_LEAD || isRecurring(moment)) return false;
  const isOneOff =
    OCCASION.test(moment.before) && !moment.isRelative && !REPEATS.test(moment.before);
  return !isOneOff && FORMS.some((isForm) => isForm(moment, statement));
}
