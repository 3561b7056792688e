import { anyOf, raw, words } from './patterns';

/** What stands for a value in a shape. Normalising takes these characters out of real text. */
export const DATE = 'Ⓓ';
export const TIME = 'Ⓣ';
/** A moment given from now, such as "yesterday" or "4 minutes ago". */
export const RELATIVE = 'Ⓡ';
export const WEEKDAY = 'Ⓦ';
export const CODE = 'Ⓒ';

const MONTH = words(
  'jan(?:uary|uar|vier)?|feb(?:ruary|ruar|rero)?|mar(?:ch|zo|s)?|märz|mär|apr(?:il)?|may|mai|mayo',
  'jun(?:e|i|io)?|jul(?:y|i|io)?|aug(?:ust)?|sep(?:t|tember|tiembre)?|o[ck]t(?:ober|ubre)?',
  'nov(?:ember|iembre)?|de[cz](?:ember)?|ene(?:ro)?|abr(?:il)?|ago(?:sto)?|dic(?:iembre)?',
);
const DAY = raw`(?<![\d.:])[0-3]?\d(?:st|nd|rd|th|º|\.)?`;
const YEAR = raw`(?:19|20)\d\d(?!\d)`;
const NUMERAL = '[\\d〇一二三四五六七八九十元]';

const DATES = anyOf(
  raw`(?<![\w.])${YEAR}(?:-[01]?\d-|/[01]?\d/|\. ?[01]?\d\. ?)[0-3]?\d(?!\d)(?:t(?=\d))?`,
  raw`(?<![\w./-])[0-3]?\d(?:/[0-3]?\d/|-[0-3]?\d-|\. ?[01]?\d\. ?)${YEAR}`,
  raw`(?<![\w./-])(?:[0-3]?\d/[0-3]?\d/|[0-3]\d\.[01]\d\.|\d\d-[01]\d-)\d\d(?![\d.:/])`,
  raw`(?:(?:令和|平成)?${NUMERAL}{1,4} ?[年년] ?)?${NUMERAL}{1,2} ?[月월] ?${NUMERAL}{1,3} ?[日号일]`,
  raw`${YEAR} ?年 ?\d\d? ?月`,
  raw`${DAY}(?: de | of |[ -])?${MONTH}(?:\.?(?:,? | del? |-)${YEAR}|-\d\d(?!\d))?`,
  raw`${MONTH}\.? [0-3]?\d(?:st|nd|rd|th)?(?![\d:])(?:,? ${YEAR})?`,
  raw`${YEAR}[ -]${MONTH}[ -][0-3]?\d(?!\d)`,
  raw`${MONTH}\.?(?:,? | de )${YEAR}`,
  raw`(?<![\w.-])${YEAR}-(?:[01]\d|w\d\d|q[1-4])(?![\w-])`,
  raw`(?<![\w.-])20\d\d[01]\d[0-3]\d(?!\d)`,
  raw`(?<![\w./-])(?:[0-3]\d[/-][0-3]\d|[0-3]?\d\.[01]?\d\.)(?![\d/.%-])`,
);
const MOMENTS = anyOf(
  raw`(?<![\w.-])1[5-9]\d{8}(?:\d{3})?(?![\w-])`,
  raw`(?<![\w.-])20\d\d[01]\d[0-3]\d[t_-]?[0-2]\d[0-5]\d(?:[0-5]\d)?z?(?![\w-])`,
);

const ZONE = anyOf(
  raw`z\b| ?[+-]\d\d:?\d\d(?![\d:])(?<!-\d\d:[0-5]\d(?<!:\d\d(?:\.\d+)?-\d\d:\d\d))`,
  raw` ?\(?(?:utc|gmt)(?: ?[+-]\d\d?(?::?\d\d)?)?\)?`,
  raw` \(?(?:[ecmp][sd]?t|ces?t|mes?z|[jkib]st|[ew]es?t|ae[sd]t|nz[sd]t|hkt|sgt|msk|uhr|h|hrs?)\b\)?`,
  raw` \(?(?:africa|america|asia|australia|europe|pacific)/[a-z_]+\)?`,
);
const HALF_DAY = raw` ?[ap]\.? ?m\b\.?`;
const TIMES = `${anyOf(
  raw`(?<![\d:])[0-2]?\d:[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?(?!\d)(?:${HALF_DAY})?`,
  raw`(?<![\d.:])[01]?\d(?:\.[0-5]\d)?${HALF_DAY}`,
  raw`(?<![\d.:])[0-2]?\d(?:\.[0-5]\d)? uhr\b`,
  raw`(?:[上下中]午|午[前後]|晚上|早上|凌晨)?[0-2]?\d ?[時时点](?![間间])(?: ?[0-5]?\d ?分|半|整)?`,
)}${ZONE}{0,2}`;

const WEEKDAYS = anyOf(
  words(
    '(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch',
    'lunes|martes|miércoles|jueves|viernes|sábado|domingo',
    `(?:mon|tues?|wed|thu(?:rs?)?|fri|sat|sun|mo|di|mi|do|fr|sa|so)\\.?(?=,? [${DATE}${TIME}])`,
    `(?<=${DATE},? \\(?)(?:mon|tue|wed|thu|fri|sat|sun)`,
  ),
  '(?:星期|周|週)[一二三四五六日天]|[月火水木金土日]曜日?|\\([月火水木金土日]\\)',
);
const RELATIVES = anyOf(
  raw`(?:\d+|an?|a few) ?(?:s|m|h|d|sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?) ago`,
  raw`vor \d+ (?:sek|min|std|stunde|tag)[a-z]*|hace \d+ (?:seg|min|h|día)[a-z]*`,
  raw`\d+ ?(?:秒|分钟?|個?个?小[时時]|時間)前`,
  words(
    'just now|yesterday|this (?:morning|afternoon|evening)|last night|gestern|soeben|gerade eben|ayer|anoche|esta (?:mañana|tarde)',
  ),
  '刚刚|昨[天晚日夜]|今[早朝]|たった今',
);

const REPLACEMENTS = (
  [
    [MOMENTS, `${DATE} ${TIME}`],
    [DATES, DATE],
    [TIMES, TIME],
    [WEEKDAYS, WEEKDAY],
    [RELATIVES, RELATIVE],
    // The year comes last in the output of `date`.
    [`(?<=${DATE} ${TIME}) ${YEAR}`, ''],
  ] as const
).map(([source, mark]) => [new RegExp(source, 'g'), mark] as const);

/** The line in lower case with no Markdown. Code is masked unless it is the value of a label. */
export function plainText(line: string): string {
  return line
    .normalize('NFKC')
    .toLowerCase()
    .replace(/<!--|-->|<\/?(?:sub|sup|small|em|i|b|p|br|span|div|time)\b[^>]*>/g, ' ')
    .replace(
      /^(?:\s*(?:>|#{1,6}\s|[-*+•]\s|\d{1,3}[.)]\s(?=\D)(?![a-zä]{3,9}\.? \d{4})|\[[ x]\]\s))+/,
      '',
    )
    .replace(/\*+|~~|(?<![a-z\d])_+|_+(?![a-z\d])|\p{Extended_Pictographic}|\uFE0F|\u200D/gu, '')
    .replace(/(^\s*|[:=|]\s*)?`([^`]*)`/g, (_, label: string | undefined, code: string) =>
      label === undefined ? CODE : label + code,
    )
    .replace(/\s+/g, ' ')
    .trim();
}

/** Plain text with each date and time replaced by its mark, so one pattern fits every spelling. */
export function shapeOf(plain: string): string {
  const shape = REPLACEMENTS.reduce((text, [values, mark]) => text.replace(values, mark), plain);
  return shape.replace(/(?<=[a-z])_(?=[a-z])/g, ' ');
}

/** What stays the same about a line while its values change. */
export const withoutValues = (line: string): string =>
  shapeOf(plainText(line.slice(0, 400)))
    .replace(new RegExp(`[${DATE}${TIME}${RELATIVE}${WEEKDAY}]|[a-z-]*\\d[\\w.,-]*`, 'g'), '#')
    .replace(/#(?:[\s,]*(?:at )?#)+/g, '#')
    .replaceAll(CODE, '`…`');
