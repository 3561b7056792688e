import { pattern, terms, wordCount } from '../patterns';
import type { Statement } from '../statements';
import { MEASURE, OBSERVED, RESOURCE, UNIT } from '../vocabulary/amounts';
import { VERB_OF_FACT } from '../vocabulary/standing';
import { isAboutNow, NUMBER, reportsANumber } from './numbers';

const LONGEST_UNLABELLED = 10;

/** A price, a decimal that is not a section's number, or a number with a unit. */
const QUANTITY = pattern`[$€£¥] ?\d|(?<!^)\d[.,]\d|\d ?(?:[%°€]|${UNIT})`;
const INDEX = pattern`${terms`aqi, (?:uv|air quality)(?: index)?, 空气质量`}:? ?\d`;
/** A size in these units describes the thing, and is not read off it. */
const RATING = /: ?\d+ ?(?:kwh|mah|wh|kwp)\.?$/;

const FORMS = [
  // "Humidity 48%"
  pattern`^[^:,]{0,24}?${MEASURE}[^,\d]{0,24}${NUMBER}`,
  // "RAM 5.1/8 GB", but not "RAM 8 GB"
  pattern`^(?:\S+ )?${RESOURCE}(?: ?\d:)?[^,\d]{0,12}\d[\d.]* ?(?:[%°]|(?:[gmt]i?b|k)? ?(?:/|of) ?\d)`,
  // "231.40 (+1.2%)"
  /(?:[(, ][+−-]|[涨跌] ?)\d+[.,]\d+ ?%|[▲▼↑↓] ?\d/,
  // "7°C, 88%"
  /\d ?°[cf]?, ?\d+ ?%/,
  // People choose round numbers, so these were measured: "21.4 °C", "14%, 62%", "$2,184.09".
  /\D{3}\d+[.,][1-46-9] ?(?:°|kwh?\b)/,
  /\d[1-46-9] ?%[,/][^,]{0,16}\d[1-46-9] ?%/,
  /[$€£]\d{1,3},\d{3}\.(?!00|50|9[59])\d\d/,
];

/** Whether it gives what a sensor, a monitor or a market showed last. */
export function isReading(statement: Statement): boolean {
  const { text, label } = statement;
  if (!reportsANumber(statement) || VERB_OF_FACT.test(text) || RATING.test(text)) return false;
  if (!QUANTITY.test(text))
    return INDEX.test(text) || (MEASURE.test(text) && (isAboutNow(text) || OBSERVED.test(text)));
  if (OBSERVED.test(text)) return true;
  const isTerse = label !== '' || wordCount(text) <= LONGEST_UNLABELLED;
  return isTerse && (isAboutNow(text) || FORMS.some((form) => form.test(text)));
}
