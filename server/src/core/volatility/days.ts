import { pattern } from './patterns';
import { DATES, MONTH, MONTHS } from './spellings';

// Only the gaps between nearby dates matter, so the calendar can be rough.
const DAYS_IN_MONTH = 30.5;
export const DAYS_IN_YEAR = 12 * DAYS_IN_MONTH;

const FIRST_DATE = pattern`${DATES}|\d\d?[/-]\d\d?`;
const MONTH_NAME = pattern`${MONTH}`;
const MONTH_NAMES = MONTHS.map((names) => pattern`^(?:${names})$`);

function monthsAndDaysIn(date: string): [month: number, day: number][] {
  const [first, second] = (date.match(/(?<!\d)\d\d?(?!\d)/g) ?? []).map(Number);
  const name = MONTH_NAME.exec(date)?.[0];
  if (first === undefined) return [];
  if (name) return [[MONTH_NAMES.findIndex((month) => month.test(name)) + 1, first]];
  if (second === undefined) return [];
  const monthFirst: [number, number] = [first, second];
  return /^\d{4}|月/.test(date) ? [monthFirst] : [monthFirst, [second, first]];
}

/** The text's first date as a count of days: two counts when day and month could be swapped. */
export function dayNumbersIn(plain: string): number[] {
  const date = FIRST_DATE.exec(plain)?.[0] ?? '';
  const year = Number(/\d{4}/.exec(date)?.[0] ?? 0);
  return monthsAndDaysIn(date)
    .filter(([month]) => month <= 12)
    .map(([month, day]) => year * DAYS_IN_YEAR + (month - 1) * DAYS_IN_MONTH + day);
}
