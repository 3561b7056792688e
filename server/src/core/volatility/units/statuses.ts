import { pattern, terms } from '../patterns';
import type { Line, Section } from '../sections';
import { DATE, TIME, WEEKDAY } from '../shape';
import { OPENS_WITH_STATUS } from '../signals/statuses';
import { RULE } from '../vocabulary/standing';
import { TODAY } from '../vocabulary/time';
import { PASSING_STATE, STATE_NAME, STATUS_NAME } from '../vocabulary/work';
import { isMostly, listsUnderLeads, runsOf, spanOfSection, unitOf, type Unit } from './unit';

const ASIDE = pattern`(?: ?[(:,/&—–-].*| ?[${DATE}${TIME}${WEEKDAY}].*| (?:right )?now)?$`;
const STATUS_TITLE = pattern`^(?:my )?${STATUS_NAME}${ASIDE}`.cuedBy(OPENS_WITH_STATUS);
const DAY_TITLE = pattern`^(?:my )?(?:${TODAY}|now|this week)${ASIDE}`;
const STATE_TITLE = pattern`^(?:\S+ )?${STATE_NAME}${ASIDE}`;
const BLANK = pattern`^(?:[(<\[_.…]|${terms`none, nothing, n/a, tbd, empty, this (?:section|file)`})`;

/** In a list, an order is most likely a task. */
function isReport({ traits: { shape, isOrder }, framing, block }: Line): boolean {
  const isRule = block.kind === 'item' ? RULE.test(shape) : isOrder;
  return framing === 'open' && !isRule && !BLANK.test(shape);
}

const showsState = ({ traits }: Line): boolean =>
  traits.kind !== undefined || PASSING_STATE.test(traits.shape);

const namesStatus = (name: string): boolean => STATUS_TITLE.test(name) || DAY_TITLE.test(name);

export const mayNameStatus = (name: string): boolean => namesStatus(name) || STATE_TITLE.test(name);

function isStatusReport(name: string, lines: readonly Line[]): boolean {
  const isNamedSo = namesStatus(name) || (STATE_TITLE.test(name) && isMostly(lines, showsState));
  return isNamedSo && 2 * lines.filter(isReport).length > lines.length;
}

const isStatusLine = ({ kind }: Line): boolean => kind === 'status';

/** The section if it is a status report, or else the lists and runs of lines in it that are. */
export function statusesIn(section: Section): Unit[] {
  const { title, lines } = section;
  const whole = spanOfSection(section);
  if (whole && title && isStatusReport(title.traits.shape, lines))
    return [{ kind: 'status', ...whole }];

  const lists = listsUnderLeads(lines).filter(([lead, ...list]) =>
    isStatusReport(lead.traits.shape, list),
  );
  const runs = lines.some(isStatusLine)
    ? runsOf(lines, (a, b) => isStatusLine(a) === isStatusLine(b))
    : [];
  return [...lists, ...runs.filter(([first]) => isStatusLine(first))].flatMap((run) =>
    unitOf('status', run),
  );
}
