// Which fixes a menu has room for, and under what titles.
import { IGNORE } from '../analysis/fixes/project-edits';
import { abbreviate } from '../base/syntax/abbreviate';
import { uniqueBy } from '../base/unique';
import { isPreferred, type Fix } from '../model/fix';

/** Besides the one that ignores the finding. */
export const MAX_MENU_FIXES = 3;
const MAX_TITLE_LENGTH = 80;
/** That of the longest beginning in the manual, which a warning must never push out. */
const MAX_BEGINNING_LENGTH = 44;

const actionOf = ({ title }: Fix): string => title.replace(/ \(.*\)$/, '');

/** "Fit to budget", of "Fit to budget: archive 3 entries (…)". */
export const beginningOf = (fix: Fix): string => actionOf(fix).split(/[:,] | and /)[0] ?? '';

/** A long title gives up its last clauses first, and never its beginning or what the fix costs. */
export function menuTitleOf(fix: Fix): string {
  if (fix.title.length <= MAX_TITLE_LENGTH) return fix.title;
  const [action, beginning] = [actionOf(fix), beginningOf(fix)];
  const room = MAX_TITLE_LENGTH - Math.min(beginning.length, MAX_BEGINNING_LENGTH) - ' ()'.length;
  const cost = fix.warning ? ` (${abbreviate(fix.warning, room)})` : '';
  const shorter = Array.from(action.matchAll(/[:,] | to | and |$/g), ({ index }) =>
    action.slice(0, index),
  )
    .filter((start) => start.length >= beginning.length && start.split('"').length % 2 === 1)
    .findLast((start) => (start + cost).length <= MAX_TITLE_LENGTH);
  return (shorter ?? abbreviate(beginning, MAX_TITLE_LENGTH - cost.length)) + cost;
}

export const isIgnoring = ({ title }: Fix): boolean => title.startsWith(IGNORE);

function rankOf(fix: Fix, earlier: readonly Fix[]): number {
  if (fix.disabled) return 3;
  if (earlier.some((each) => !each.disabled && beginningOf(each) === beginningOf(fix))) return 2;
  return isPreferred(fix) ? 0 : 1;
}

/** The best first, with each kind of fix before a second of any kind. No two have one title. */
export function menuOf<Offer extends { readonly fix: Fix }>(offers: readonly Offer[]): Offer[] {
  const all = offers.map(({ fix }) => fix);
  const ranked = offers
    .map((offer, index) => ({ offer, rank: rankOf(offer.fix, all.slice(0, index)) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ offer }) => offer);
  const unique = uniqueBy(ranked, ({ fix }) => menuTitleOf(fix));
  return [
    ...unique.filter(({ fix }) => !isIgnoring(fix)).slice(0, MAX_MENU_FIXES),
    ...unique.filter(({ fix }) => isIgnoring(fix)).slice(0, 1),
  ];
}
