// White space as Rust knows it.
import { fromSource, type Traced } from '../../base/text/traced';

// Unicode's white space, unlike JavaScript's, has U+0085 and lacks the byte order mark.
const firstVisible = (text: string): number => text.search(/\P{White_Space}/u);

export const isEmpty = (text: string): boolean => firstVisible(text) < 0;

export function trimText(text: string): Traced {
  let end = text.length;
  while (end > 0 && isEmpty(text.charAt(end - 1))) end--;
  return fromSource(text, { start: Math.max(0, firstVisible(text)), end });
}
