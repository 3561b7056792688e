import { createHash } from 'node:crypto';

/** The first hex digits of the SHA-256 of the text as UTF-8. */
export const sha256 = (text: string, digits: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, digits);
