import { sum } from '../../base/sum';
import { capitalise } from '../../base/text/wording';
import { isOnlyStamp } from '../volatility';
import { DATE, plainText, shapeOf, WEEKDAY } from '../volatility/shape';
import { MONTHS, NUMERIC_DATES, WORDED_DATES } from '../volatility/spellings';

export interface EntryDate {
  readonly written: string;
  /** A count of days: two when day and month could be swapped. */
  readonly days: readonly number[];
  /** True when the line starts with it. */
  readonly isOpening: boolean;
}

const OPENING = new RegExp(`^[(\\[| ]{0,2}(?:${WEEKDAY},? ?)?${DATE}`);
const IN_BRACKETS = new RegExp(`[(\\[][^()]{0,12}${DATE}[^()]{0,8}[)\\]]\\W*$`);
/** How the name of each month starts, in the languages of `MONTHS`. */
const MONTH_STARTS = 'ja|en f m[aä]r a[pbv] ma jun|juin ju a s o n d'
  .split(' ')
  .map((start) => new RegExp(`^(?:${start})`));

/** Only the order of dates matters, so the calendar can be rough. */
const dayCount = (year: number, month: number, day: number): number =>
  (year * 12 + month) * 31 + day;

function firstDateIn(plain: string): Omit<EntryDate, 'isOpening'> | undefined {
  const numeric = plain.match(NUMERIC_DATES)?.[0];
  const worded = plain.replace(MONTHS, 'M').match(WORDED_DATES)?.[0];
  const written = numeric ?? worded;
  if (!written) return undefined;
  const year = Number(/\d{4}/.exec(written)?.[0] ?? 0);
  const [first = 1, second = 1] = (written.match(/(?<!\d)\d\d?(?!\d)/g) ?? []).map(Number);
  if (!numeric) {
    const [name = ''] = plain.match(MONTHS) ?? [];
    const month = MONTH_STARTS.findIndex((start) => start.test(name)) + 1;
    return {
      written: written.replace('M', capitalise(name)),
      days: [dayCount(year, month, first)],
    };
  }
  const isMonthFirst = /^\d{4}|[月월]/.test(written) || second > 12;
  const days = [
    ...(first > 12 ? [] : [dayCount(year, first, second)]),
    ...(isMonthFirst ? [] : [dayCount(year, second, first)]),
  ];
  return { written, days };
}

/** When the entry that starts with this line was written. A date that it only speaks of is none. */
export function dateOf(line: string): EntryDate | undefined {
  if (!/\d/.test(line)) return undefined;
  const shape = shapeOf(line);
  const isOpening = OPENING.test(shape);
  const isAside = shape.includes(DATE) && (line.startsWith('#') || IN_BRACKETS.test(shape));
  const date =
    isOpening || (isAside && !isOnlyStamp(line)) ? firstDateIn(plainText(line)) : undefined;
  return date && { isOpening, ...date };
}

/** Dates with no year count from year 0. */
const FIRST_WITH_YEAR = 1000;

/** For dates in file order, a number each that is lower for an older one. */
export function agesOf(dates: readonly EntryDate[]): number[] {
  const stepsIn = (days: number[]): number[] =>
    days.slice(1).map((day, index) => day - (days[index] ?? 0));
  const travel = (days: number[]): number => sum(stepsIn(days).map(Math.abs));
  // A file writes all its dates one way, and the right reading jumps about less.
  const monthFirst = dates.map(({ days }) => days[0] ?? 0);
  const dayFirst = dates.map(({ days }) => days.at(-1) ?? 0);
  const days = travel(dayFirst) < travel(monthFirst) ? dayFirst : monthFirst;
  const direction = sum(stepsIn(days).map(Math.sign)) < 0 ? -1 : 1;
  // Without years only the order tells December from the January after it.
  const hasYears = days.every((day) => day > FIRST_WITH_YEAR);
  return days.map((day, index) => (hasYears ? day : 0) + (direction * index) / (4 * days.length));
}
