import { remember, rememberText } from '../text/remember';
import { withoutValues } from '../volatility/shape';
import type { Edit, Entry } from './layout';

const LABELLED = /^([^:：]{1,40})[:：]/;

/** What stays of a line that is rewritten in place: its label, or all but its values. */
export const keyOfLine = rememberText(10_000, (line) => {
  const key = withoutValues(line);
  return LABELLED.exec(key)?.[1] ?? key;
});

const linesIn = (entry: Entry | undefined): Set<string> =>
  new Set(entry?.part.text.split('\n').filter((line) => line.trim()));

/** Past this, a part was replaced and not amended. */
const MOST_LINES = 40;

export interface Rewrite {
  /** The keys of the lines that differ. Absent when those are too many to tell apart. */
  readonly touched?: readonly string[];
  /** Those among them that are there both before and after. */
  readonly inPlace: readonly string[];
  /** True when it only adds lines, or adds dated ones as others drop off. */
  readonly isAppend: boolean;
}

export const rewriteOf = remember(({ before, after }: Edit): Rewrite => {
  if (!before || !after) return { inPlace: [], isAppend: false };
  const [earlier, later] = [linesIn(before), linesIn(after)];
  const removed = [...earlier].filter((line) => !later.has(line));
  const added = [...later].filter((line) => !earlier.has(line));
  if (removed.length + added.length > MOST_LINES) {
    return { inPlace: [], isAppend: removed.length === 0 };
  }
  const [gone, come] = [removed.map(keyOfLine), added.map(keyOfLine)];
  const areDated = later.size > 2 * come.length && come.every((key) => /^\P{L}*#/u.test(key));
  return {
    touched: [...gone, ...come],
    inPlace: [...new Set(come.filter((key) => key && gone.includes(key)))],
    isAppend: come.length > 0 && (gone.length === 0 || areDated),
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
  const lines = [...linesIn(last)].slice(canGoWhole && part.title ? 1 : 0);
  const restless = lines.filter((line) => keys.has(keyOfLine(line)));
  const isTitleRestless = part.title !== '' && keys.has(keyOfLine(part.title));
  const isMost = 2 * restless.join().length >= lines.join().length;
  return canGoWhole && (isMost || isTitleRestless) ? undefined : keys;
}
