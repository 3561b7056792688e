// The orders in which programs that are not written in JavaScript sort names.

function compare(a: string, b: string, first?: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const rank = (text: string): number =>
    text.charAt(at) === first ? -1 : (text.codePointAt(at) ?? -2);
  return rank(a) - rank(b);
}

/** UTF-8 bytes sort as code points do, and UTF-16 units do not. */
export const byCodePoint = (a: string, b: string): number => compare(a, b);

/** For paths, as their folders are walked: `a/x` comes before `a-b`. */
export const depthFirst =
  (separator: string) =>
  (a: string, b: string): number =>
    compare(a, b, separator);
