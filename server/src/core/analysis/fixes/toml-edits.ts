import type { LimitSetting } from '../../model/assembly';
import { lineEndOf } from '../../base/text/lines';
import { insertion, type TextEdit } from '../../model/fix';

/** Comments that a blank line sets apart are about the whole file, and a directive must be first. */
const PREAMBLE = /^\uFEFF?(?:(?:#.*\r?\n)+\r?\n|(?:#:.*\r?\n)*)/;

/** Sets a value. A new key goes first, since below a table's header it would belong to that table. */
export function setTomlValue(
  text: string,
  { span, keys }: LimitSetting,
  value: number,
): TextEdit[] {
  if (keys.length === 0) return [{ span, text: String(value) }];
  const start = PREAMBLE.exec(text)?.[0].length ?? 0;
  const lineEnd = lineEndOf(text);
  const gap = /^[#[]/.test(text.slice(start)) ? lineEnd : '';
  return [insertion(start, `${keys.join('.')} = ${value}${lineEnd}${gap}`)];
}
