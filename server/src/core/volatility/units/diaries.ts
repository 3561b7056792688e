import { wordCount } from '../patterns';
import type { Section } from '../sections';
import { LOG_NAME, OUTCOME } from '../vocabulary/work';
import { entriesOf, keepGrowing } from './growth';
import { isMostly, runsOf, type Unit } from './unit';

const tellsOutcome = ({ lines }: Section): boolean =>
  lines.some(({ traits }) => OUTCOME.test(traits.shape));

function readAsDiary(days: readonly Section[]): boolean {
  const titles = days.flatMap(({ title }) => title ?? []);
  const entries = entriesOf(titles);
  if (entries.length < 2) return false;
  const areBare = isMostly(titles, ({ traits }) => wordCount(traits.shape) === 0);
  if (areBare && entries[0]?.opening.startsWith('date')) return true;
  const haveReports = days.some(tellsOutcome);
  return keepGrowing(entries.map((entry) => (haveReports ? { ...entry, isReport: true } : entry)));
}

function diaryOf(days: readonly [Section, ...Section[]]): Unit[] {
  const [{ heading, parent }] = days;
  const end = days.at(-1)?.heading?.end;
  const isNamed = LOG_NAME.test(parent?.title?.traits.shape ?? '');
  if (!heading || end === undefined || !(isNamed || readAsDiary(days))) return [];
  const top = isNamed && parent?.heading && parent.heading.level > 1 ? parent.heading : heading;
  return [{ kind: 'log', start: top.start, end }];
}

/** Runs of sibling sections that are headed by dates. */
export function diariesIn(sections: readonly Section[]): Unit[] {
  const days = sections.filter(
    ({ title, framing, parent }) =>
      title?.traits.entry && framing === 'open' && parent?.framing !== 'settled',
  );
  return runsOf(days, (a, b) => a.heading?.end === b.heading?.start).flatMap(diaryOf);
}
