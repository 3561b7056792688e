import { wordCount } from '../patterns';
import type { Line, Section } from '../sections';
import { DATE } from '../shape';
import { OCCASION } from '../vocabulary/standing';
import { LOG_NAME, ROLLING_NAME } from '../vocabulary/work';
import { entriesOf, keepGrowing } from './growth';
import { isMostly, listsUnderLeads, spanOfSection, unitOf, type Unit } from './unit';

const LONGEST_NAME = 12;

const isListed = ({ block, traits }: Line): boolean => block.kind === 'item' && !traits.isOrder;

/** Under such a name, a list can be a log although it has no dates. */
export const promisesEntries = (name: string): boolean =>
  ROLLING_NAME.test(name) || name.includes(DATE);

/** Under a name such as "Activity log", less proof will do. */
function isNamedLog(name: string, lines: readonly Line[]): boolean {
  if (wordCount(name) > LONGEST_NAME) return false;
  if (!LOG_NAME.test(name) && !ROLLING_NAME.test(name)) return false;
  const entries = entriesOf(lines);
  if (entries.length >= 2 || entries.some(({ isReport }) => isReport)) return true;
  return promisesEntries(name) && isMostly(lines, isListed);
}

/** The entries among the lines, if they make a log with no name. */
function unnamedLogAmong(lines: readonly Line[]): Line[] {
  const dated = lines.filter(({ traits }) => traits.entry && !traits.isCertain);
  const areOccasions = isMostly(dated, ({ traits }) => OCCASION.test(traits.shape));
  return !areOccasions && keepGrowing(entriesOf(dated)) ? dated : [];
}

/** The logs that a section is or holds. Those that overlap are the same log. */
export function logsIn(section: Section): Unit[] {
  const lines = section.lines.filter(({ framing }) => framing === 'open');
  const whole = spanOfSection(section);
  if (whole && isNamedLog(section.title?.traits.shape ?? '', lines))
    return [{ kind: 'log', ...whole }];

  const unnamed = unnamedLogAmong(lines);
  const fillsSection = unnamed.length > 0 && unnamed.length === section.lines.length;
  if (whole && fillsSection && section.heading?.level !== 1) return [{ kind: 'log', ...whole }];

  const named = listsUnderLeads(lines).filter(([lead, ...list]) =>
    isNamedLog(lead.traits.shape, list),
  );
  return [...named, unnamed].flatMap((run) => unitOf('log', run));
}
