import { memoize } from '../../base/memoize';
import type { Edit, LayoutEntry } from './layout';
import { keyOfLine, startsWithDate } from './line-keys';

const linesIn = (entry: LayoutEntry | undefined): Set<string> =>
  new Set(entry?.part.text.split('\n').filter((line) => line.trim()));

/** Past this, a part was replaced and not amended. */
const MAX_LINES = 40;

export interface Rewrite {
  /** The keys of the lines that differ. Absent when those are too many to tell apart. */
  readonly touched?: readonly string[];
  /** Those among them that are there both before and after. */
  readonly inPlace: readonly string[];
  /** True when it adds a dated entry. Old ones may drop off. */
  readonly isEntry: boolean;
}

export const rewriteOf = memoize(({ before, after }: Edit): Rewrite => {
  if (!before || !after) return { inPlace: [], isEntry: false };
  const [earlier, later] = [linesIn(before), linesIn(after)];
  const removed = [...earlier].filter((line) => !later.has(line));
  const added = [...later].filter((line) => !earlier.has(line));
  const [first = ''] = added;
  const isEntry =
    startsWithDate(first) && [...later].some((line) => line !== first && startsWithDate(line));
  if (removed.length + added.length > MAX_LINES) return { inPlace: [], isEntry };
  const [gone, come] = [removed.map(keyOfLine), added.map(keyOfLine)];
  return {
    touched: [...gone, ...come],
    inPlace: [...new Set(come.filter((key) => key && gone.includes(key)))],
    isEntry,
  };
});

/**
 * The lines to follow apart from their section: a few that are rewritten again and again while
 * the text around them stays, as a stamp is.
 */
export function restlessLines(edits: readonly Edit[]): Set<string> | undefined {
  const rewrites = edits.map(rewriteOf);
  const keys = new Set(
    rewrites
      .flatMap(({ inPlace }) => inPlace)
      .filter((key, index, all) => all.indexOf(key) !== index),
  );
  const last = edits.findLast(({ after }) => after)?.after;
  const alone = rewrites.filter(({ touched }) => touched?.every((key) => keys.has(key)));
  if (!last || keys.size === 0 || 2 * alone.length < edits.length) return undefined;

  const { part } = last;
  const canGoWhole = part.movableFrom === part.start;
  const lines = part.text
    .split('\n')
    .filter((line) => line.trim())
    .slice(canGoWhole && part.title ? 1 : 0);
  const restless = lines.filter((line) => keys.has(keyOfLine(line)));
  const isTitleRestless = part.title !== '' && keys.has(keyOfLine(part.title));
  const isMost = 2 * restless.join().length >= lines.join().length;
  return canGoWhole && (isMost || isTitleRestless) ? undefined : keys;
}
