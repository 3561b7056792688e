import { splitOffFences } from '../text/fences';
import type { Passage } from '../text/markdown';
import { textAt } from '../text/spans';
import { opensProgram } from './code-blocks';
import { traitsOf } from './traits';
import { promisesEntries } from './units/logs';
import { mayNameStatus } from './units/statuses';
import { mayHoldLiveTable } from './units/tables';

function isCue(line: string): boolean {
  const { kind, entry, shape } = traitsOf(line);
  if (kind || entry) return true;
  const isName = line.startsWith('#') || shape.endsWith(':');
  return isName && (promisesEntries(shape) || mayNameStatus(shape));
}

/** Every finding starts from a cue, so a passage with none need not be parsed. */
export function hasCue(text: string, passage: Passage): boolean {
  if (!passage.isPlain) return true;
  const { fences, rest } = splitOffFences(textAt(text, passage));
  const data = fences.flatMap((fence) => (opensProgram(fence.firstLine) ? [] : fence.text));
  const lines = [rest, ...data].flatMap((part) => part.match(/[^\r\n]+/g) ?? []);
  return lines.some(isCue) || mayHoldLiveTable(lines);
}
