import type { Passage } from '../text/markdown';
import { textAt } from '../text/spans';
import { traitsOf } from './traits';
import { promisesEntries } from './units/logs';
import { mayNameStatus } from './units/statuses';

function isCue(line: string): boolean {
  const { kind, entry, shape } = traitsOf(line);
  if (kind || entry) return true;
  const isName = line.startsWith('#') || shape.endsWith(':');
  return isName && (promisesEntries(shape) || mayNameStatus(shape));
}

/** Every finding starts from a cue or a table, so a passage with neither need not be parsed. */
export function hasCue(text: string, passage: Passage): boolean {
  const own = textAt(text, passage);
  return !passage.isPlain || own.includes('|') || (own.match(/[^\r\n]+/g) ?? []).some(isCue);
}
