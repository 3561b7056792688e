import { anyOf, pattern } from '../patterns';
import { RELATIVE, TIME, WEEKDAY } from '../shape';
import type { Statement } from '../statements';
import { ROUND, SO_FAR, TALLY } from '../vocabulary/amounts';
import { COUNTDOWN, NOW } from '../vocabulary/time';
import { OUTCOME } from '../vocabulary/work';
import { isAboutNow, NUMBER, reportsANumber } from './numbers';

const OUT_OF = pattern`\d[\d,.]{0,12}[km%]? ?(?:/|of|out of|von|de) ?[$€]?\d[\d,.]{0,12}`;
const FRACTION = pattern`${OUT_OF}|\d ?%`;
const DURATION_OR_SIZE = pattern`[\d.,]* ?(?:[smh]|[kmg]ib)\b ?(?:$|[a-z|])`;
const OPENS_WITH_COUNT = pattern`^(?:day |about |~|第 ?)?${NUMBER}(?!${DURATION_OR_SIZE})`;
const THINGS_DONE = /[a-z]{2}s (?:[a-z]+ed|done|read|made|seen|run|written|taken|won|found|sold)\b/;
const UNIT_OR_PLURAL = pattern`[\d%]| ?(?:[a-z]{1,2}\b|min|sec|[a-z]+s\b)`;
const SINCE = anyOf(SO_FAR, `since [${WEEKDAY}${TIME}${RELATIVE}]`);
const PROGRESS_BAR = /[█▓▒░■□▰▱]{4}|\[[#=]{2,}[>. -]*\] ?\d/;

const FORMS = [
  // "Queue length 41"
  pattern`^(?:[a-z]+ )?${TALLY} \d[\d,]*\.?$`.cuedBy(TALLY),
  // "Pomodoros: 5/8"
  /s: \d+ ?\/ ?\d+$/,
  // "Heartbeat #2317", but not "Run 10 tests"
  pattern`^${ROUND}:? (?:#|no\. ?|nr\. ?)?\d{2,}(?!${UNIT_OR_PLURAL})`,
  // "Retry 3 of 5"
  pattern`^${ROUND}:? ${OUT_OF}`.cuedBy(FRACTION),
  // "27 reviews so far"
  pattern`${NUMBER}[\d,.]*k? (?:[a-zß-ÿ-]+ ){0,3}${SINCE}|\d-day streak`,
  // "3 of 8 chapters translated"
  pattern`(?:${OUT_OF}|\d% of the) (?:[a-zß-ÿ]+ ){0,2}${OUTCOME}`.cuedBy(FRACTION),
  // "Downloaded 12 / 50"
  pattern`^(?:[a-z]+ )?[a-z]{3,}ed:? [$€]?${OUT_OF}`.cuedBy(FRACTION),
  // Chinese and Japanese need no colon between a label and its number.
  pattern`(?=[\u3040-\u9fff])${TALLY}[^,、\d]{0,6}\d`.cuedBy(/[\u3040-\u9fff]/),
  pattern`${NOW}[^,、\d]{0,8}\d+ ?[次条封件轮回]`.cuedBy(/[\u3040-\u9fff]/),
  /\d ?[封条件个] ?未[读読]|第 ?\d{2,} ?[次轮回]|\d\d ?回目/,
];

function isTally({ text, label, value }: Statement): boolean {
  const namesTally = label !== '' && [TALLY, NOW, THINGS_DONE].some((words) => words.test(label));
  if (namesTally && OPENS_WITH_COUNT.test(value)) return true;
  if (TALLY.test(text) && (isAboutNow(text) || FRACTION.test(text))) return true;
  return FORMS.some((form) => form.test(text));
}

/** Whether it gives a count or a countdown that moves on as things happen. */
export const isCounter = (statement: Statement): boolean =>
  PROGRESS_BAR.test(statement.text) ||
  COUNTDOWN.test(statement.text) ||
  (reportsANumber(statement) && isTally(statement));
