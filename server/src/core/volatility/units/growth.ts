import { DAYS_IN_YEAR } from '../days';
import type { Entry } from '../entries';
import type { Line } from '../sections';
import { isMostly } from './unit';

/** A timeline's dates lie months apart, and a log's lie days apart. */
const LONGEST_GAP_IN_DAYS = 7;
/** A plan or a course is numbered too, but seldom this far. */
const LONGEST_PLAN = 10;

const areClose = (a: Entry, b: Entry | undefined): boolean =>
  a.positions.some((one) =>
    b?.positions.some((other) => Math.abs(one - other) <= LONGEST_GAP_IN_DAYS),
  );

const followClosely = (entries: readonly Entry[]): boolean =>
  isMostly([...entries.slice(1).entries()], ([index, entry]) => areClose(entry, entries[index]));

/** A plan for the next few days seldom gives the year. */
const isReportOrHasYear = ({ isReport, positions }: Entry): boolean =>
  isReport || positions.some((days) => days > 2 * DAYS_IN_YEAR);

/** Whether the entries show, with no help from a title, that more will follow. */
export function keepGrowing(entries: readonly Entry[]): boolean {
  const mostlyOpenWith = (opening: Entry['opening']): boolean =>
    isMostly(entries, (entry) => entry.opening === opening);
  const areReports = isMostly(entries, ({ isReport }) => isReport);
  if (mostlyOpenWith('date-and-time') && areReports) return true;
  if (entries.length < 2) return false;
  if (mostlyOpenWith('time'))
    return entries.filter(({ isReport }) => isReport).length >= 2 && areReports;
  if (!followClosely(entries)) return false;
  if (mostlyOpenWith('number'))
    return entries.some(({ positions }) => positions.some((number) => number > LONGEST_PLAN));
  return areReports || (entries.length >= 3 && entries.some(isReportOrHasYear));
}

export const entriesOf = (lines: readonly Line[]): Entry[] =>
  lines.flatMap(({ traits }) => traits.entry ?? []);
