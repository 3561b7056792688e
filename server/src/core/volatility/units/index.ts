import type { Section } from '../sections';
import { diariesIn } from './diaries';
import { logsIn } from './logs';
import { statusesIn } from './statuses';
import { liveTablesIn } from './tables';
import type { Unit } from './unit';

export type { Unit };

/** In file order, and with no overlap: a unit that starts inside another is part of it. */
export function unitsIn(sections: readonly Section[]): Unit[] {
  const candidates = [
    ...diariesIn(sections),
    ...sections.flatMap(logsIn),
    ...sections.flatMap(statusesIn),
    ...sections.flatMap(liveTablesIn),
  ].sort((a, b) => a.start - b.start || b.end - a.end);

  const units: Unit[] = [];
  for (const unit of candidates) if (unit.start >= (units.at(-1)?.end ?? 0)) units.push(unit);
  return units;
}
