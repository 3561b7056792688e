import type { SourceText } from '../text/source';
import { BOM } from '../text/lines';

/** What a file that is not plain UTF-8 says. */
export interface Decoded {
  readonly text: string;
  /** The encoding that it was taken to be in, when nothing in the file says so. */
  readonly guess?: string;
}

/** Bytes 0x80 to 0x9F. Some releases of Node 20 decode them as Latin-1, whatever is asked for. */
const WINDOWS_1252 = '€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ';

/** Western text has its accents one or two at a time among plain letters. Other scripts do not. */
const MAX_ACCENTED = 0.2;
const UNLIKE_WESTERN = /[\x80-\xFF]{4}|[\xC2-\xF4][\x80-\xBF]{2}|[\xC2\xC3][\x80-\xBF]/;

/** What a program that appends UTF-8 leaves in a UTF-16 file. */
const PLAIN_WORDS = /[a-z]{2} [a-z]+ [a-z]{2}|[ -~]{8}\n(?!\0)/;

export const isLegible = (text: string): boolean => text.isWellFormed() && !/[\0\uFFFD]/.test(text);

function fromUtf16(raw: string): Decoded | undefined {
  if (raw.length % 2 > 0 || PLAIN_WORDS.test(raw)) return undefined;
  const units = Buffer.from(raw, 'latin1');
  const isBigEndian = /^(?:\xFE\xFF|\0)/.test(raw);
  return { text: (isBigEndian ? units.swap16() : units).toString('utf16le') };
}

function fromWindows1252(raw: string): Decoded | undefined {
  const accented = raw.replace(/[^\x80-\xFF]+/g, '').length;
  if (accented > MAX_ACCENTED * raw.length || UNLIKE_WESTERN.test(raw)) return undefined;
  const text = raw.replace(/[\x80-\x9F]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 128));
  return { text, guess: 'Windows-1252' };
}

function attempt({ text, bytes, shown }: SourceText): Decoded | undefined {
  if (shown !== undefined && isLegible(shown)) return { text: shown };
  if (!bytes) return { text };
  const raw = Buffer.from(bytes).toString('latin1');
  return /^(?:\xFF\xFE|\xFE\xFF|\0?[^\0]\0[^\0]\0)/.test(raw)
    ? fromUtf16(raw)
    : fromWindows1252(raw);
}

/** Without any byte order mark. `undefined` when some of it cannot be told. */
export function decode(source: SourceText): Decoded | undefined {
  const decoded = attempt(source);
  if (!decoded || !isLegible(decoded.text)) return undefined;
  return { ...decoded, text: decoded.text.slice(decoded.text.startsWith(BOM) ? 1 : 0) };
}
