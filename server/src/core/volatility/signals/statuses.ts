import { pattern, wordCount } from '../patterns';
import { QUOTED } from '../shape';
import type { Statement } from '../statements';
import { COMMAND } from '../vocabulary/standing';
import { NOW, TODAY, TOMORROW } from '../vocabulary/time';
import { PASSING_STATE, STATE_NAME, STATUS_NAME, UNDER_WAY } from '../vocabulary/work';

const LONGEST_REPORT = 18;

export const OPENS_WITH_STATUS = pattern`^(?:my |sub-agents? |jobs? )?${STATUS_NAME}`;
const STATUS_LABEL = pattern`${OPENS_WITH_STATUS}(?: ?\([^()]*\))?$`.cuedBy(OPENS_WITH_STATUS);
const DAY_LABEL = pattern`^(?:(?:plan|focus|mood|agenda|on|for|due|weather|location) ){0,2}(?:${TODAY}|${TOMORROW})(?: ?\([^()]*\))?$`;
const STATE_LABEL = pattern`^(?:\S+ ){0,2}\S*?${STATE_NAME}$`;
const OPENS_WITH_STATE = pattern`^(?:all |still |currently )?(?:${PASSING_STATE}|(?:step|phase|stage) \d|[a-z]{3,}ing (?:the|a|up|on|for|\d))`;
const STILL_TO_FINISH =
  pattern`${NOW} (?:\S+ ){0,2}${PASSING_STATE}(?:$|[.,(]| (?:on|for|since|until)\b)`.cuedBy(NOW);
const COUNTED_STATES =
  pattern`[a-z] done, [a-z]+ ${PASSING_STATE}|\d ${PASSING_STATE}[,/] ?\d+ [a-z]|\d [a-z]+[,/] ?\d+ ${PASSING_STATE}`.cuedBy(
    / done, |\d/,
  );
/** A blank to fill in, a list of choices, or the meaning of a term. */
const NO_REPORT = pattern`^(?:$|[${QUOTED}(<\[{_.…]|(?:you|(?:an?|the) (?:task|job|item|work|reply|request)|${COMMAND}(?= .*${QUOTED})) )|[a-z] ?[|/] ?[a-z]+ ?[|/]|^[a-z]+(?:, [a-z]+){2}`;

const isLabelledSo = ({ label, value }: Statement): boolean =>
  label !== '' &&
  (STATUS_LABEL.test(label) ||
    DAY_LABEL.test(label) ||
    (STATE_LABEL.test(label) && OPENS_WITH_STATE.test(value)));

function isUnderWay({ text, label, value }: Statement): boolean {
  const isWordedSo =
    UNDER_WAY.test(text) ||
    (label !== '' && UNDER_WAY.test(value)) ||
    (PASSING_STATE.test(text) && (COUNTED_STATES.test(text) || STILL_TO_FINISH.test(text)));
  return isWordedSo && wordCount(text) <= LONGEST_REPORT;
}

/** Whether it says how work or a service stands at the moment. */
export const isStatus = (statement: Statement): boolean =>
  (isLabelledSo(statement) || isUnderWay(statement)) && !NO_REPORT.test(statement.value);
