import { countOf } from '../../base/text/wording';
import type { Shortlist } from './shape';

const MAX_FILES = 60;

/** As many files as are worth drawing, in their order. Urgent ones are the last to be left out. */
export function shortlist<File, Item>(
  files: readonly File[],
  isUrgent: (file: File) => boolean,
  draw: (file: File) => Item,
): Shortlist<Item> {
  const ranked = files.toSorted((a, b) => Number(isUrgent(b)) - Number(isUrgent(a)));
  const chosen = new Set(ranked.slice(0, MAX_FILES));
  const more = files.length - chosen.size;
  return {
    items: files.filter((file) => chosen.has(file)).map(draw),
    rest: more > 0 ? `The sidebar lists ${countOf(more, 'files')} more.` : undefined,
  };
}
