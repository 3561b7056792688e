// Reduces a line to its shape, so that one pattern fits every decoration and spelling.
import { memoizeText } from '../../base/memoize';
import { allOf, pattern } from './patterns';
import { INSTANTS, MONTHS, NUMERIC_DATES, TIMES, WEEKDAYS, WORDED_DATES } from './spellings';

// What stands for a value in a shape. Normalising takes these characters out of real text.
export const DATE = 'Ⓓ';
export const TIME = 'Ⓣ';
export const WEEKDAY = 'Ⓦ';
/** Code or a quotation: text that is mentioned, and not stated. */
const QUOTED = 'Ⓠ';

/** What matters shows in a line's first words. The cut also bounds every pattern's work. */
const MAX_LENGTH = 300;

const HTML = /<!--|-->|<\/?(?:sub|sup|small|em|strong|[ibpu]|br|span|div|time)\b[^<>]*>/gi;
/** A whole line set as code, or hidden in Markdown's own kind of comment. */
const WRAPPED_WHOLE = /^(?:`([^`]+)`|\[[^\]]*\]: ?(?:#|<>) [("](.*)[)"])$/;
const EMPHASIS = /\*+|~~|(?<!\w)_+|(?<!_)_+(?!\w)/g;
const EMOJI = /[\u2300-\u2BFF]|\uFE0F|\u200D|[\uD83C-\uD83E][\uDC00-\uDFFF]/g;
const KEY = /(?<![\w/.-])"?([A-Za-z][A-Za-z_-]{1,40})"?(?= ?[:=](?!\/))/g;
/** "3. März 2026" starts like the third item of a list. */
const LINE_MARKERS =
  /^(?:>|#{1,6} |[-*+•] |\/\/ |\[[ x]\] |\d{1,3}(?:\)|\.(?! \S{3,9} \d{4}\b(?!-))) | )+/;
const QUOTATION = /`[^`]*`|["“„「][^"“”」]*["“”」]/g;

const keyAsWords = (_: string, key: string): string =>
  key.replace(/(?<=[a-z])(?:_|(?=[A-Z]))|(?<=[A-Z])_/g, ' ');

/** The value of a label is often set as code, and is stated all the same. */
const maskQuotation = (quotation: string, at: number, line: string): string =>
  /[:=|] ?$/.test(line.slice(Math.max(0, at - 2), at)) ? quotation.slice(1, -1) : QUOTED;

/** In lower case, with no Markdown, and with keys such as `lastRun` as words. */
export const plainText = (line: string): string =>
  // In two bytes a character, since V8 compiles a pattern anew for each width that it meets.
  `\u0100${line.trim().slice(0, MAX_LENGTH).normalize('NFKC')}`
    .slice(1, MAX_LENGTH)
    .replace(WRAPPED_WHOLE, '$1$2')
    .replace(HTML, ' ')
    .replace(EMPHASIS, '')
    .replace(EMOJI, '')
    .replace(/\s+/g, ' ')
    .replace(KEY, keyAsWords)
    .toLowerCase()
    .replace(LINE_MARKERS, '')
    .replace(QUOTATION, maskQuotation)
    .replaceAll('’', "'")
    .trim();

function markDates(plain: string): string {
  const marked = plain.replace(INSTANTS, `${DATE} ${TIME}`).replace(NUMERIC_DATES, DATE);
  const named = marked.replace(MONTHS, 'M');
  const dated = named === marked ? marked : named.replace(WORDED_DATES, DATE);
  // The year comes last in the output of `date`.
  return (dated === named ? marked : dated).replace(TIMES, TIME).replace(/(?<=Ⓓ Ⓣ) 20\d\d\b/, '');
}

/** Plain text with each date, time and weekday replaced by its mark. */
export const shapeOf = memoizeText(50_000, (line): string => {
  const plain = plainText(line);
  return (/\d/.test(plain) ? markDates(plain) : plain).replace(WEEKDAYS, WEEKDAY);
});

const VALUES = allOf(pattern`[${DATE}${TIME}${WEEKDAY}]|(?<![a-z_-])[a-z_-]*\d[\w.,-]*`);

/** What stays the same about a line while its values change. */
export const withoutValues = memoizeText(10_000, (line): string =>
  shapeOf(line)
    .replace(VALUES, '#')
    .replace(/#(?:[\s,]*(?:at )?#)+/g, '#')
    .replaceAll(QUOTED, '`…`'),
);
