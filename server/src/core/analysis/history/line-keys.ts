import { DATE, shapeOf, TIME, withoutValues } from '../volatility/shape';

const LABEL = /^([^:：]{1,40})[:：]/;
const DATE_FIRST = new RegExp(`^[\\s\\p{P}|]*[${DATE}${TIME}]`, 'u');

/** What stays of a heading while its dates and numbers change. */
export const keyOfTitle = withoutValues;

/** What stays of a line that is rewritten in place: its label, or all but its values. */
export function keyOfLine(line: string): string {
  const masked = withoutValues(line);
  return LABEL.exec(masked)?.[1] ?? masked;
}

export const hasDate = (line: string): boolean => /\d/.test(line) && shapeOf(line).includes(DATE);

export const startsWithDate = (line: string): boolean =>
  /\d/.test(line) && DATE_FIRST.test(shapeOf(line));
