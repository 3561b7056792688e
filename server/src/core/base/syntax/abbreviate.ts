import { redact } from './secrets';

/** Credentials go first, since part of one would no longer be recognised. */
export function abbreviate(given: string, most: number): string {
  const text = redact(given);
  const characters = Array.from(text.slice(0, 2 * most + 1));
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}
