import {
  describeHabit,
  describeHistory,
  describeMonth,
  describeMove,
  describePlan,
  formatNumber,
  LOWER_BOUND,
  nameOf,
  type CacheReport,
} from '../core';
import { printable, styled } from './terminal';

const MAX_SECTIONS = 12;
const COLUMNS = ['Changes', 'Misses', 'Alone', 'Tokens lost'];

const titled = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0
    ? ['', styled('bold', title), ...lines.map((line) => `  ${printable(line)}`)]
    : [];

function sectionLines({ sections, provider }: CacheReport): string[] {
  const rows = sections.slice(0, MAX_SECTIONS).map((section) => {
    const { changes, misses, missesAlone, lost, isLog, isCached } = section;
    const figures = [changes, misses, missesAlone, lost[provider.matching]].map((figure, index) =>
      formatNumber(figure).padStart(COLUMNS[index]?.length ?? 0),
    );
    const facts = [isLog && 'a log', !isCached && 'not cached'].filter(Boolean).join(', ');
    return [...figures, nameOf(section) + (facts && ` (${facts})`)];
  });
  return rows.length > 0 ? [[...COLUMNS, 'Section'], ...rows].map((row) => row.join('  ')) : [];
}

export function cacheText(report: CacheReport): string[] {
  const { history, notes, settings, plan } = report;
  const hasHistory = history.commits + history.changes > 0;
  const month = describeMonth(report);
  return [
    ...(month.length > 0 ? [styled('bold', month.join(' ')), ''] : []),
    ...[...(hasHistory ? [describeHistory(report), LOWER_BOUND] : []), ...notes].map(printable),
    ...titled('What changes', sectionLines(report)),
    ...titled(
      'Settings',
      settings.flatMap(({ name, value, advice }) => [
        `${name}: ${value}`,
        ...(advice ? [`  ${advice}`] : []),
      ]),
    ),
    ...titled('A habit', describeHabit(report)),
    ...titled('Moves that failed their proof', plan.refused.map(describeMove)),
    ...titled('Plan', [
      ...plan.moves.map((move, index) => `${index + 1}. ${describeMove(move)}`),
      ...describePlan(report),
    ]),
  ];
}
