import { anyOf, pattern, terms } from '../patterns';
import { DATE, TIME } from '../shape';
import type { Statement } from '../statements';
import { ROUND } from '../vocabulary/amounts';
import { ID, LASTING, MAYBE_RUN, RUN, THIS } from '../vocabulary/work';

const IS = pattern`(?: ?[:=—] ?| (?:is|ist|es) |[は是为] ?| |(?<![a-z]))`;
/** It has a digit that is not zero, and is no stand-in such as "abc123". */
const TOKEN = pattern`[#']?(?=[\w:.-]{0,40}[1-9]|[\w:-]{1,20}${DATE})(?!(?:[a-z]+[_-]?)?(?:xxx|0?1234|abc123))[\w:.${DATE}${TIME}-]{4}`;
const RANDOM_LOOKING = pattern`(?=[\w-]{0,40}(?:\d[a-z]+\d|[a-z]\d+[a-z]|[a-z][_-]\d{3})|#?\d{5,9}\b)(?=#?[\w-]{5})`;
const THIS_IS = terms`this is, you are, you were, we are, you're, now at, now on`;

const ANY_RUN = anyOf(RUN, MAYBE_RUN);

/** Each holds a word for a run, and a token. */
const LABELLED = [
  // "Session ID: 4471"
  pattern`${RUN}(?:'s)?[ _-]?${ID}(?: \([^()]*\)| for (?:this )?[a-z]+)?${IS}${TOKEN}`,
  pattern`${ID} (?:de|der|of) (?:la |esta |this )?${RUN}(?: actual)?${IS}${TOKEN}`,
  // "Current thread: thr_9Kx2"
  pattern`${THIS}[ の的]?(?:[a-z]+ )?${ANY_RUN}(?:[ _-]?${ID})?${IS}${TOKEN}`,
  // "trace 4bf92f35", where only the look of the token tells an id from a setting
  pattern`${RUN}(?: actual)?${IS}(?:[a-z]+:){0,4}${RANDOM_LOOKING}${TOKEN}`,
  pattern`${anyOf(THIS_IS, THIS)}.{0,30}${MAYBE_RUN}(?:[ _-]?${ID})?${IS}${RANDOM_LOOKING}${TOKEN}`,
  // "Temp dir for this run: /tmp/run-8f3a21"
  pattern`for this ${RUN}${IS}[\w/.-]{0,30}?${RANDOM_LOOKING}${TOKEN}`,
];

const OTHER_FORMS = [
  pattern`\bpid${IS}\d{3}`,
  pattern`${terms`resume, continuation, page, sync, next`}[ _]${terms`token, cursor`}${IS}${TOKEN}`.cuedBy(
    TOKEN,
  ),
  // "This is turn 37"
  pattern`${THIS_IS}.{0,30}${ROUND} (?:#|number )?\d`.cuedBy(THIS_IS),
  pattern`${ROUND} \d+ of this`.cuedBy(/ of this/),
];

const isLabelled = (text: string): boolean =>
  TOKEN.test(text) && ANY_RUN.test(text) && LABELLED.some((form) => form.test(text));

/** Whether it gives an id that is new for each session, run or request. */
export const isRunId = ({ text }: Statement): boolean =>
  (isLabelled(text) || OTHER_FORMS.some((form) => form.test(text))) && !LASTING.test(text);
