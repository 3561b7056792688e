/** Not `toLocaleString`, whose first call loads locale data that a short-lived command pays for. */
export const formatNumber = (value: number): string =>
  String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');

/** `noun` is a regular plural, such as "tokens". */
export const countOf = (value: number, noun: string): string =>
  `${formatNumber(value)} ${value === 1 ? noun.slice(0, -1) : noun}`;

/** Rounds down, so that 100% always means full. */
export function percent(part: number, whole: number): string {
  const share = whole > 0 ? Math.floor((100 * part) / whole) : 0;
  return share === 0 && part > 0 ? '<1%' : `${formatNumber(share)}%`;
}

/** "a, b and c", or "a, b and 3 more" past `most` items. */
export function listOf(items: readonly string[], most = Infinity): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  const last = shown.at(-1) ?? '';
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${last}` : last;
}

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
