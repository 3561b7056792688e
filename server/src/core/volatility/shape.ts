import { rememberText } from '../text/remember';
import { anyOf, pattern, raw } from './patterns';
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

const everywhere = (...parts: readonly (string | RegExp)[]): RegExp =>
  new RegExp(anyOf(...parts), 'g');

const HTML = /<!--|-->|<\/?(?:sub|sup|small|em|strong|[ibpu]|br|span|div|time)\b[^<>]*>/gi;
/** A whole line set as code, or hidden in Markdown's own kind of comment. */
const WRAPPED_WHOLE = /^(?:`([^`]+)`|\[[^\]]*\]: ?(?:#|<>) [("](.*)[)"])$/;
const LINE_MARKERS = /^(?:>|#{1,6} |[-*+•] |\/\/ |\[[ x]\] |\d{1,3}\) | )+/;
/** "3. März 2026" and "3. 4. 2026" start like the third item of a list. "3. March 4" is one. */
const ITEM_NUMBER = pattern`^\d{1,3}\. (?!${MONTH}(?!\.? \d\d?(?![\d:.]))|\d\d?\. \d{4})`;
const DECORATION = /\*+|~~|(?<!\w)_+|(?<!_)_+(?!\w)|\p{Extended_Pictographic}|\uFE0F|\u200D/gu;
const KEY = /(?<![\w/.-])"?([A-Za-z][\w-]{1,40})"?(?= ?[:=](?!\/))/g;
const QUOTATION = /(^|[:=|] ?)?(?:`([^`]*)`|["“„「]([^"“”」]*)["“”」])/g;

const keyAsWords = (_: string, key: string): string =>
  /\d/.test(key) ? key : key.replace(/(?<=[a-z])(?:_|(?=[A-Z]))|(?<=[A-Z])_/g, ' ');

/** The value of a label is often set as code, and is stated all the same. */
const maskQuotation = (_: string, opening?: string, code?: string, quoted?: string): string =>
  opening === undefined ? QUOTED : opening + (code ?? quoted ?? '');

/** The line in lower case, with no Markdown, and with keys such as `lastRun` as words. */
export function plainText(line: string): string {
  return line
    .normalize('NFKC')
    .replace(WRAPPED_WHOLE, '$1$2')
    .replace(HTML, ' ')
    .replace(/\s+/g, ' ')
    .replace(DECORATION, '')
    .replace(KEY, keyAsWords)
    .toLowerCase()
    .replace(LINE_MARKERS, '')
    .replace(ITEM_NUMBER, '')
    .replace(QUOTATION, maskQuotation)
    .replaceAll('’', "'")
    .replace(/ {2,}/g, ' ')
    .trim();
}

const ANY_INSTANT = everywhere(INSTANTS);
const ANY_DATE = everywhere(DATES);
const ANY_TIME = everywhere(TIMES);
const ANY_RELATIVE = everywhere(RELATIVES);
const ANY_WEEKDAY = everywhere(
  WEEKDAYS,
  raw`${SHORT_WEEKDAYS.source}\.?(?=,? [${DATE}${TIME}])`,
  raw`(?<=${DATE},? \(?)${SHORT_WEEKDAYS.source}(?=[),:]|$)`,
);
/** The year comes last in the output of `date`. */
const TRAILING_YEAR = everywhere(raw`(?<=${DATE} ${TIME}${UNROUNDED}?) 20\d\d\b`);

const UNROUNDED_TIME = /^\D*\d+[:.h時时点](?:\d\d:|(?!59)\d[1-46-9])|秒/;

const markTime = (time: string): string => (UNROUNDED_TIME.test(time) ? TIME + UNROUNDED : TIME);

const markDatesAndTimes = (plain: string): string =>
  plain
    .replace(ANY_INSTANT, `${DATE} ${TIME}${UNROUNDED}`)
    .replace(ANY_DATE, DATE)
    .replace(ANY_TIME, markTime)
    .replace(TRAILING_YEAR, '');

/** Plain text with each date and time replaced by its mark, so one pattern fits every spelling. */
export const shapeOf = (plain: string): string =>
  (/[\d月点時]/.test(plain) ? markDatesAndTimes(plain) : plain)
    .replace(ANY_WEEKDAY, WEEKDAY)
    .replace(ANY_RELATIVE, RELATIVE);

const ANY_VALUE = everywhere(`[${TIME_MARKS}]`, raw`(?<![a-z_-])[a-z_-]*\d[\w.,-]*`);

/** What stays the same about a line while its values change. */
export const withoutValues = rememberText(1000, (line): string =>
  shapeOf(plainText(line.slice(0, 400)))
    .replace(ANY_VALUE, '#')
    .replace(/#(?:[\s,]*(?:at )?#)+/g, '#')
    .replaceAll(QUOTED, '`…`'),
);
