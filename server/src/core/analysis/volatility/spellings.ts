// The ways to write a date or a time, in lower-case text.
import { allOf, anyOf, pattern, terms } from './patterns';

const MONTH = terms`
  jan(?:uary|uar|vier|v)?, ene(?:ro)?, feb(?:ruary|ruar|rero)?, févr(?:ier)?, mar(?:ch|zo|s)?, märz?,
  a[pbv]r(?:il)?, mayo?, mai, jun(?:e|io?)?, juin, jul(?:y|io?)?, juil(?:let)?, aug(?:ust)?, ago(?:sto)?,
  août, sep(?:t|ti?ember|ti?embre)?, o[ck]t(?:ober|[ou]bre)?, nov(?:ember|i?embre)?,
  de[cz](?:ember)?, dic(?:iembre)?, déc(?:embre)?
`;
export const MONTHS = allOf(MONTH);
const DAY = /[0-3]?\d(?:st|nd|rd|th|er|o)?/;
const YEAR = /(?:19|20)\d\d(?!\d)/;
const START = /(?<![\w./-]|\d:)/;

export const NUMERIC_DATES = allOf(
  pattern`(?<![\w./])${YEAR}(?:-[01]?\d-|/[01]?\d/|\.[01]\d\.|\. [01]?\d\. )[0-3]?\d(?!\d)`,
  pattern`${START}[0-3]?\d(?:/[0-3]?\d/|-[0-3]?\d-|\. ?[01]?\d\. ?)${YEAR}`,
  pattern`${START}(?:[0-3]?\d/[0-3]?\d/|[0-3]\d\.[01]\d\.)\d\d(?![\d:/]|\.\d)`,
  /(?:(?:令和)?\d{1,4} ?[年년] ?)?\d\d? ?[月월] ?\d\d? ?[日号일]|\d{4} ?年 ?\d\d? ?月/,
  pattern`${START}${YEAR}-[01]\d(?![\w-])`,
  // With no time after it, "2026.3.8" is a version and "3/4" a fraction.
  pattern`${START}(?:${YEAR}\.\d\.|[0-3]?\d[/-])[0-3]?\d(?=,? \(?\d\d?:\d\d)`,
  pattern`${START}(?:0\d/[0-3]\d|[1-3]\d/0\d)(?![\d/.%-])`,
);

/** With `M` for the name of the month, so that the names are compiled once. */
export const WORDED_DATES = allOf(
  pattern`(?<![\w.:])${DAY}\.?(?: de | of |[ /-])?M(?:\.?(?:,? | del? |[/-])?${YEAR})?`,
  pattern`M\.? (?:the )?${DAY}(?!:?\d)(?:,? ${YEAR})?|M\.?(?:,? | de )${YEAR}`,
);

/** A date and a time in one word: Unix time, or the compact forms used in file names. */
export const INSTANTS = allOf(
  /(?<![\w.+/-])1[6-9]\d{8}(?:\d{3}|\.\d{1,6})?(?![\w-])/,
  pattern`${START}20\d\d-?[01]\d-?[0-3]\d[t_-][0-2]\d-?[0-5]\d(?:-?[0-5]\d)?z?(?![\w:-])`,
);

const ZONE_NAME =
  /(?:[ecmp][sd]?t|[cew]es?t|mes?z|[jkibh]st|a[ecw][sd]t|hkt|sgt|msk|uhr|h|[a-z]{4,9}\/[a-z_]+|[a-z ]{3,30} time)\b|北京时间|日本時間/;
const ZONE = anyOf(
  // "09:00-17:00" is a range, so only a time with seconds takes an offset of that form.
  /z\b| ?\+\d\d(?::?\d\d)?(?![\d:])| ?-\d{4}(?!\d)|(?<=:\d\d:\d\d(?:\.\d{1,9})?) ?-\d\d:\d\d/,
  / ?[([]?(?:utc|gmt)(?: ?[+−-]\d\d?(?::?\d\d)?)?[)\]]?/,
  pattern` ?[(\[](?:${ZONE_NAME})[)\]]| (?![a-z]+ [a-z ]*time)(?:${ZONE_NAME})`,
);
const HALF_DAY = / ?[ap]\.? ?m\b\.?/;

const TIME = pattern`(?:(?:[上下中]午|午[前後]|晚上|早上|凌晨|오[전후]) ?)?${anyOf(
  pattern`(?:(?<![a-z])t)?(?<!\d:?)[0-2]?\d:[0-5]\d(?::[0-5]\d(?:[.,]\d{1,9})?)?(?!\d)(?:${HALF_DAY})?`,
  pattern`(?<![\w.:])[0-2]?\d(?:(?:\.[0-5]\d)?(?:${HALF_DAY}| uhr\b)|h[0-5]\d\b)`,
  /(?<!\d)[0-2]?\d ?[時时点](?![間间])(?: ?[0-5]?\d ?分(?:[0-5]?\d秒)?|半)?/,
)}`;
export const TIMES = allOf(pattern`${TIME}${ZONE}{0,3}`);

/** The short names are other words too, so they count only before a date. */
const WEEKDAY = terms`
  (?:mon|tues|wednes|thurs|fri|satur|sun)day, (?:mon|diens|donners|frei|sams|sonn)tag, mittwoch,
  lunes, martes, miércoles, jueves, viernes, sábado, domingo, (?:lun|mar|mercre|jeu|vendre|same)di,
  dimanche, (?:mon|tues?|wed|thu|fri|sat|sun)(?=,?\sⒹ),
  (?:星期|周|週)[一二三四五六日天], [月火水木金土日]曜日?, \([月火水木金土日]\)
`;
export const WEEKDAYS = allOf(WEEKDAY);
