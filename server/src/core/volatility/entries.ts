import { dayNumbersIn } from './days';
import { pattern, terms } from './patterns';
import { DATE, RELATIVE, TIME, TIME_MARKS, WEEKDAY } from './shape';
import { SHORT_WEEKDAYS } from './spellings';
import { ROUND } from './vocabulary/amounts';
import { RULE } from './vocabulary/standing';
import { OUTCOME } from './vocabulary/work';

/** A line that opens as the entries of a log do. So do those of a plan or a timeline. */
export interface Entry {
  readonly opening: 'date-and-time' | 'date' | 'time' | 'number';
  /** It tells what happened, and not what is to happen. */
  readonly isReport: boolean;
  /** Its number, or the days that its date could mean. */
  readonly positions: readonly number[];
}

const CAN_OPEN_ENTRY = pattern`^.{0,16}[\d${TIME_MARKS}]|^[(\[|]? ?${SHORT_WEEKDAYS}`;
/** A table's row number, a bracket or a weekday may come first. */
const START = pattern`^(?:\| ?\d+ ?(?=\|))?[(\[|]? ?(?:${WEEKDAY},? ?)?`;
const DATE_AND_TIME = pattern`${START}(?:${DATE}[ ,|(]*(?:${WEEKDAY}\)? ?)?${TIME})|^\[${TIME}\]|^\{[a-z ]{1,12}: ?${DATE} ?${TIME}`;
const DAY = pattern`${START}(?:${DATE}|[0-3]?\d[/-][0-3]?\d(?![\d/-]| (?:cups?|tsp|tbsp|of)\b))`;
const TIME_OF_DAY = pattern`${START}(?:[${TIME}${RELATIVE}${WEEKDAY}]|${SHORT_WEEKDAYS}(?: ?[:)|—–-]|(?<=mon|tue|wed|thu|fri) ))`;
const RANGE = pattern`${START}[^a-z]{0,6}${TIME} ?[–~-] ?${TIME}`;
const COUNTED = terms`day, entry, week, check, tag, día, 第`;
const NUMBERED = pattern`${START}(?:(?:${ROUND}|${COUNTED}) ?#?|#)(\d+)[天次回日轮]?目?[ :(|→—–-]|^(\d+) ?[日回]目`;

/** A measurement is a result too. */
const ENDS_IN_NUMBER = /[|:] ?\d[\d.,]*(?: ?\|)?$/;
const TICK_OR_CROSS = /[✅✔✓❌✗]|\[x\]/;

const isReport = (line: string, shape: string): boolean =>
  (OUTCOME.test(shape) || ENDS_IN_NUMBER.test(shape) || TICK_OR_CROSS.test(line)) &&
  !RULE.test(shape);

export function entryOf(line: string, plain: string, shape: string): Entry | undefined {
  if (!CAN_OPEN_ENTRY.test(shape)) return undefined;
  const entry = (opening: Entry['opening'], positions: readonly number[]): Entry => ({
    opening,
    positions,
    isReport: isReport(line, shape),
  });
  if (RANGE.test(shape)) return undefined;
  if (DATE_AND_TIME.test(shape)) return entry('date-and-time', dayNumbersIn(plain));
  if (DAY.test(shape)) return entry('date', dayNumbersIn(plain));
  if (TIME_OF_DAY.test(shape)) return entry('time', []);
  const numbered = NUMBERED.exec(shape);
  return numbered ? entry('number', [Number(numbered[1] ?? numbered[2])]) : undefined;
}
