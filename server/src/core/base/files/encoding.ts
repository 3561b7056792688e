import { memoize } from '../memoize';
import type { SourceText } from '../text/source';

/** `isUtf8` is whether the bytes are valid as such, which those of UTF-16 can be too. */
export function sourceOf(bytes: Buffer, isUtf8: boolean): SourceText {
  const text = bytes.toString('utf8');
  return isUtf8 && !text.includes('\0') ? { text, isUtf8 } : { text, isUtf8, bytes };
}

/** What a UTF-16 byte order mark, or a first ASCII letter or two, turns into when read as UTF-8. */
export const isUtf16 = ({ text, isUtf8 }: SourceText): boolean =>
  (!isUtf8 && text.startsWith('\uFFFD\uFFFD')) || /^\0?[^\0]\0[^\0]\0/.test(text);

/** Why reading this file as UTF-8 goes wrong, as a clause; `undefined` when it does not. */
export const encodingFault = memoize((source: SourceText): string | undefined => {
  const hasNul = source.text.includes('\0');
  if (hasNul && isUtf16(source)) return 'it is saved as UTF-16';
  if (hasNul) return 'it holds binary data';
  return source.isUtf8 ? undefined : 'it is not saved as UTF-8';
});
