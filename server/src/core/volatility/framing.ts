import { rememberText } from '../text/remember';
import { pattern, terms } from './patterns';
import { OCCASION, SAMPLE, SETTING } from './vocabulary/standing';
import { LATEST, NOW } from './vocabulary/time';
import { ROLLING_NAME } from './vocabulary/work';

/**
 * What a heading, a table's header or a line that ends in a colon says of the text under it:
 * that it only shows a form, that it was written once, or neither.
 */
export type Framing = 'sample' | 'settled' | 'open';

/** The header of a table that explains terms. */
const LEGEND = pattern`^\|.*${terms`meanings?, effects?, (?<=(?:level|when|if).*)action, mapping, behaviou?r, bedeutung, significado, 含义, 意味`}`;
const NAMES_REMEMBERED = 10_000;

/** Such words outweigh a settled name, as in "Today's schedule". */
export const speaksOfNow = (shape: string): boolean =>
  NOW.test(shape) || LATEST.test(shape) || ROLLING_NAME.test(shape);

export const framingOf = rememberText(NAMES_REMEMBERED, (shape): Framing => {
  if (SAMPLE.test(shape) || LEGEND.test(shape)) return 'sample';
  const isSettled = OCCASION.test(shape) || SETTING.test(shape);
  return isSettled && !speaksOfNow(shape) ? 'settled' : 'open';
});
