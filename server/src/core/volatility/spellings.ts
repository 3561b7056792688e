// The ways to write a date or a time, in lower-case text.
import { anyOf, pattern, terms } from './patterns';

/** In calendar order. */
export const MONTHS: readonly string[] = [
  'jan(?:uary|uar|vier|v)?|ene(?:ro)?',
  'feb(?:ruary|ruar|rero)?|févr(?:ier)?',
  'mar(?:ch|zo|s)?|märz?|mrz',
  'apr(?:il)?|abr(?:il)?|avr(?:il)?',
  'mayo?|mai',
  'jun(?:e|io?)?|juin',
  'jul(?:y|io?)?|juil(?:let)?',
  'aug(?:ust)?|agosto|ago|août',
  'sep(?:t|tember|tiembre|tembre)?',
  'o[ck]t(?:ober|ubre|obre)?',
  'nov(?:ember|iembre|embre)?',
  'de[cz](?:ember)?|dic(?:iembre)?|déc(?:embre)?',
];

export const MONTH = pattern`(?<![a-z])${anyOf(...MONTHS)}(?![a-zß-ÿ])`;
const DAY = pattern`[0-3]?\d(?:st|nd|rd|th|er|o)?`;
const YEAR = pattern`(?:19|20)\d\d(?!\d)`;
const NUMERAL = pattern`[\d〇一二三四五六七八九十元]`;
const NUMBER_START = pattern`(?<![\w./-]|\d:)`;
const BEFORE_CLOCK = pattern`(?=,? \(?\d\d?:\d\d| ?\([月火水木金土日]\))`;

export const DATES = anyOf(
  pattern`(?<![\w./])${YEAR}(?:-[01]?\d-|/[01]?\d/|\.[01]\d\.|\. [01]?\d\. )[0-3]?\d(?!\d)`,
  // By itself, "2026.3.8" is a version.
  pattern`${NUMBER_START}${YEAR}\.\d\.[0-3]?\d${BEFORE_CLOCK}`,
  pattern`${NUMBER_START}[0-3]?\d(?:/[0-3]?\d/|-[0-3]?\d-|\. ?[01]?\d\. ?)${YEAR}`,
  pattern`${NUMBER_START}(?:[0-3]?\d/[0-3]?\d/|[0-3]\d\.[01]\d\.|\d\d-[01]\d-)\d\d(?![\d:/]|\.\d)`,
  pattern`(?:(?:令和|平成)?${NUMERAL}{1,4} ?[年년] ?)?${NUMERAL}{1,2} ?[月월] ?${NUMERAL}{1,3} ?[日号일]`,
  pattern`${YEAR} ?年 ?\d\d? ?月`,
  pattern`${YEAR}[ /-]${MONTH}[ /-]${DAY}(?!:?\d)`,
  pattern`(?<![\w.:])${DAY}\.?(?: de | of |[ /-])?${MONTH}(?:\.?(?:,? | del? |[/-])?${YEAR}|[ -]'?\d\d(?!:?\d))?`,
  pattern`${MONTH}\.?[ -](?:the )?${DAY}(?!:?\d)(?:(?:,? |-)${YEAR})?`,
  pattern`${MONTH}\.?(?:,? | de )${YEAR}`,
  pattern`${NUMBER_START}${YEAR}-(?:[01]\d|w\d\d(?:-\d)?|q[1-4])(?![\w-])`,
  pattern`${NUMBER_START}20\d\d[01]\d[0-3]\d(?![\w-])`,
  // Without a year, "3/4" is as likely a fraction, and "1.2" a number.
  pattern`${NUMBER_START}(?:0\d[/-][0-3]\d|[1-3]\d[/-]0\d|[0-3]?\d\.[01]?\d\.(?!$))(?![\d/.%-])`,
  pattern`${NUMBER_START}[0-3]?\d(?:[/-][0-3]?\d|\.[01]?\d\.\d\d)${BEFORE_CLOCK}`,
).cuedBy(anyOf(/\d[/.-] ?[\dwq]|\d{8}|[月월]/, MONTH));

/** A date and a time in one word: Unix time, or the compact forms used in file names. */
export const INSTANTS = anyOf(
  pattern`(?<![\w.+/-])1[6-9]\d{8}(?:\d{3}|\.\d{1,6})?(?![\w-])`,
  pattern`${NUMBER_START}20\d\d[01]\d[0-3]\d[t_ -]?[0-2]\d[0-5]\d(?:[0-5]\d)?z?(?![\w-])`,
  pattern`${NUMBER_START}20\d\d-[01]\d-[0-3]\d[t_ -][0-2]\d[-.]?[0-5]\d(?:[-.]?[0-5]\d)?z?(?![\w:-])`,
).cuedBy(/\d{8}|-\d\d[t_ -]\d/);

const ZONE_NAME = terms`
  [ecmp][sd]?t, ces?t, mes?z, [jkibh]st, [ew]es?t, a[ecw][sd]t, nz[sd]t, a[k]?[sd]t, hkt, sgt, msk,
  brt, art, clt, cot, sast, ict, wib, wat, uhr, h, hrs?, horas, local(?: time)?, ortszeit,
  (?:africa|america|asia|atlantic|australia|europe|pacific)/[a-z_]+,
  (?:[a-z]+ ){1,2}(?:standard|daylight|summer|universal|mean) time, (?:pacific|eastern)(?: time)?,
  北京时间, 日本時間
`;
const ZONE = anyOf(
  pattern`z\b`,
  // "09:00-17:00" is a range, so only a time with seconds takes an offset of that form.
  pattern` ?\+\d\d(?::?\d\d)?(?![\d:])| ?-\d{4}(?!\d)|(?<=:\d\d:\d\d(?:\.\d{1,9})?) ?-\d\d:\d\d`,
  pattern` ?[(\[]?(?:utc|gmt)(?: ?[+−-]\d\d?(?::?\d\d)?)?[)\]]?`,
  pattern` ?[(\[]${ZONE_NAME}[)\]]| ${ZONE_NAME}`,
);
const HALF_DAY = pattern` ?[ap]\.? ?m\b\.?`;
const PART_OF_DAY = '(?:(?:[上下中]午|午[前後]|晚上|早上|凌晨|오[전후]) ?)?';

const TIME_OF_DAY = anyOf(
  pattern`${PART_OF_DAY}(?:(?<![a-z])t)?(?<!\d:?)[0-2]?\d:[0-5]\d(?::[0-5]\d(?:[.,]\d{1,9})?)?(?!\d)(?:${HALF_DAY})?`,
  pattern`(?<![\w.:])[01]?\d(?:\.[0-5]\d)?(?:${HALF_DAY}| o'clock)`,
  pattern`(?<![\w.:])[0-2]?\d(?:(?:\.[0-5]\d)? uhr|h[0-5]\d)\b`,
  pattern`${PART_OF_DAY}(?<!\d)[0-2]?\d ?[時时点](?![間间])(?: ?[0-5]?\d ?分(?:[0-5]?\d秒)?|半|整)?`,
  '(?:[上下中]午|午[前後]|晚上|早上|凌晨)[一二两三四五六七八九十]{1,2}[点時]半?',
);

export const TIMES = pattern`${TIME_OF_DAY}${ZONE}*`.cuedBy(
  /\d[:h]\d|\d ?(?:[ap]\.? ?m|o'|uhr)|[時时点]/,
);

export const WEEKDAYS = terms`
  (?:mon|tues|wednes|thurs|fri|satur|sun)day,
  (?:(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch)(?:morgen|mittag|nachmittag|abend)?,
  lunes, martes, miércoles, jueves, viernes, sábado, domingo,
  (?:lun|mar|mercre|jeu|vendre|same)di, dimanche,
  (?:星期|周|週)[一二三四五六日天], [月火水木金土日]曜日?, \([月火水木金土日]\)
`.cuedBy(/day|tag|mittwoch|(?:[nvlt]es|di)(?![a-z])|sábado|domingo|dimanche|[\u3040-\u9fff]/);

/** These are other words too, so they count only beside a date or a time. */
export const SHORT_WEEKDAYS = terms`
  mon, tues?, wed, thu(?:rs?)?, fri, sat, sun,
  mo, di, mi, do, fr, sa, so,
  lun, mar, mié, jue, vie, sáb, dom
`;

const COUNT = pattern`(?<![\w.])(?:\d{1,4}|an?|a few|one|two|three|four|five|six|ten|twenty)`;
const SHORT_PERIOD = '(?:[smhd]|sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?)';

/** A moment given from now, which is true only for a short while. */
export const RELATIVES = anyOf(
  pattern`(?<!(?:over|than|under|least) )${COUNT} ?${SHORT_PERIOD} (?:ago|from now)\b`,
  pattern`\bvor \d+ (?:sek|min|std|stunde|tag)[a-z]*|\bhace (?:\d+|una?) (?:seg|min|h|día)[a-z]*`,
  pattern`(?<!\d)\d+ ?(?:秒|分钟?|[個个]?小[时時]|時間)前(?![にまの提通])|(?<=: ?)\d+ ?[日天]前$`,
  terms`
    just now, (?<!(?:and|or|plus|\+) )yesterday(?!'s| (?:and|or|plus)), this (?:morning|afternoon|evening), last night,
    gestern, soeben, gerade eben, heute (?:früh|morgen),
    ayer, anoche, esta (?:mañana|tarde),
    刚刚, 昨[天晚日夜](?![的の]), 今[早朝], たった今
  `,
).cuedBy(
  / ago| now|vor |hace |yesterday|this [mae]|last night|gestern|eben|heute|ayer|anoche|esta |[\u3040-\u9fff]/,
);
