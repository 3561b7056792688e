import { once, rememberText } from '../text/remember';
import { DATE, plainText, shapeOf, TIME, withoutValues } from '../volatility/shape';

const LONGEST_READ = 400;
const LABEL = /^([^:：]{1,40})[:：]/;
const dateFirst = once(() => new RegExp(`^[\\s\\p{P}|]*[${DATE}${TIME}]`, 'u'));

const read = rememberText(10_000, (line) => {
  const shape = shapeOf(plainText(line.slice(0, LONGEST_READ)));
  return { shape, masked: withoutValues(line) };
});

/** What stays of a heading while its dates and numbers change. */
export const keyOfTitle = (title: string): string => read(title).masked;

/** What stays of a line that is rewritten in place: its label, or all but its values. */
export function keyOfLine(line: string): string {
  const { masked } = read(line);
  return LABEL.exec(masked)?.[1] ?? masked;
}

export const hasDate = (line: string): boolean => read(line).shape.includes(DATE);

export const startsWithDate = (line: string): boolean => dateFirst().test(read(line).shape);
