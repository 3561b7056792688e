import { rememberText } from '../text/remember';
import { pattern } from './patterns';
import { DATES, INSTANTS, MONTH, RELATIVES, SHORT_WEEKDAYS, TIMES, WEEKDAYS } from './spellings';

// What stands for a value in a shape. Normalising takes these characters out of real text.
export const DATE = 'Ⓓ';
export const TIME = 'Ⓣ';
/** Follows a time such as 14:23 or 14:20:07, which was read off a clock and not planned. */
export const UNROUNDED = 'Ⓤ';
/** A moment given from now, such as "yesterday" or "4 minutes ago". */
export const RELATIVE = 'Ⓡ';
export const WEEKDAY = 'Ⓦ';
/** Code or a quotation: text that is mentioned, and not stated. */
export const QUOTED = 'Ⓠ';

export const TIME_MARKS = DATE + TIME + UNROUNDED + RELATIVE + WEEKDAY;

const HTML = /<!--|-->|<\/?(?:sub|sup|small|em|strong|[ibpu]|br|span|div|time)\b[^<>]*>/gi;
/** A whole line set as code, or hidden in Markdown's own kind of comment. */
const WRAPPED_WHOLE = /^(?:`([^`]+)`|\[[^\]]*\]: ?(?:#|<>) [("](.*)[)"])$/;
const ODD_SPACE = /\s\s+|[^\S ]/g;
const LINE_MARKERS = /^(?:>|#{1,6} |[-*+•] |\/\/ |\[[ x]\] |\d{1,3}\) | )+/;
/** "3. März 2026" and "3. 4. 2026" start like the third item of a list. "3. March 4" is one. */
const ITEM_NUMBER = pattern`^\d{1,3}\. (?!${MONTH}(?!\.? \d\d?(?![\d:.]))|\d\d?\. \d{4})`.cuedBy(
  /^\d/,
);
const EMPHASIS = pattern`\*+|~~|(?<!\w)_+|(?<!_)_+(?!\w)`.cuedBy(/[*~_]/);
const KEY = pattern`(?<![\w/.-])"?([A-Za-z][\w-]{1,40})"?(?= ?[:=](?!/))`.cuedBy(/[:=]/);
const QUOTATION = /`[^`]*`|["“„「][^"“”」]*["“”」]/g;

/** The same text in two bytes a character. V8 compiles a pattern anew for each width that it meets. */
const widened = (text: string): string => `\u0100${text}`.slice(1);

const withoutEmoji = (text: string): string =>
  /[©®\u203C-\uFFFF\u200D]/.test(text)
    ? text.replace(/\p{Extended_Pictographic}|\uFE0F|\u200D/gu, '')
    : text;

const keyAsWords = (_: string, key: string): string =>
  /\d/.test(key) ? key : key.replace(/(?<=[a-z])(?:_|(?=[A-Z]))|(?<=[A-Z])_/g, ' ');

/** The value of a label is often set as code, and is stated all the same. */
const maskQuotation = (quotation: string, at: number, line: string): string =>
  /[:=|] ?$/.test(line.slice(Math.max(0, at - 2), at)) ? quotation.slice(1, -1) : QUOTED;

/** The line in lower case, with no Markdown, and with keys such as `lastRun` as words. */
export function plainText(line: string): string {
  const spaced = widened(line.normalize('NFKC'))
    .replace(WRAPPED_WHOLE, '$1$2')
    .replace(HTML, ' ')
    .replace(ODD_SPACE, ' ');
  const bare = withoutEmoji(EMPHASIS.replaceIn(spaced, ''));
  const unmarked = KEY.replaceIn(bare, keyAsWords).toLowerCase().replace(LINE_MARKERS, '');
  return ITEM_NUMBER.replaceIn(unmarked, '')
    .replace(QUOTATION, maskQuotation)
    .replaceAll('’', "'")
    .replace(/ {2,}/g, ' ')
    .trim();
}

const SHORT_WEEKDAY = pattern`${SHORT_WEEKDAYS}\.?(?=,? [${DATE}${TIME}])|(?<=${DATE},? \(?)${SHORT_WEEKDAYS}(?=[),:]|$)`;
/** The year comes last in the output of `date`. */
const TRAILING_YEAR = pattern`(?<=${DATE} ${TIME}${UNROUNDED}?) 20\d\d\b`;

const UNROUNDED_TIME = /^\D*\d+[:.h時时点](?:\d\d:|(?!59)\d[1-46-9])|秒/;

const markTime = (time: string): string => (UNROUNDED_TIME.test(time) ? TIME + UNROUNDED : TIME);

function markDatesAndTimes(plain: string): string {
  const dated = DATES.replaceIn(INSTANTS.replaceIn(plain, `${DATE} ${TIME}${UNROUNDED}`), DATE);
  const timed = TIMES.replaceIn(dated, markTime);
  return timed === plain
    ? plain
    : SHORT_WEEKDAY.replaceIn(TRAILING_YEAR.replaceIn(timed, ''), WEEKDAY);
}

/** Plain text with each date and time replaced by its mark, so one pattern fits every spelling. */
export function shapeOf(plain: string): string {
  const marked = /[\d月点時]/.test(plain) ? markDatesAndTimes(plain) : plain;
  return RELATIVES.replaceIn(WEEKDAYS.replaceIn(marked, WEEKDAY), RELATIVE);
}

const ANY_VALUE = pattern`[${TIME_MARKS}]|(?<![a-z_-])[a-z_-]*\d[\w.,-]*`;

/** What stays the same about a line while its values change. */
export const withoutValues = rememberText(1000, (line): string =>
  ANY_VALUE.replaceIn(shapeOf(plainText(line.slice(0, 400))), '#')
    .replace(/#(?:[\s,]*(?:at )?#)+/g, '#')
    .replaceAll(QUOTED, '`…`'),
);
