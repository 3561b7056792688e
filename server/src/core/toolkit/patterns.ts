import type { Host } from '../base/files/host';
import type { Fields } from '../base/syntax/front-matter';
import { matcherOf } from '../base/files/matches';

/** What lies between commas, other than those in braces or brackets. */
const LIST_ITEM = /(?:\{(?:[^{}]|\{[^{}]*\})*\}|\[[^[\]]*\]|[^,])+/g;

/** The first of the patterns that matches the absolute path. */
export function excludingPattern(
  host: Host,
  patterns: readonly string[],
  path: string,
): string | undefined {
  const withSlashes = (text: string): string => text.replaceAll(host.path.sep, '/');
  return patterns.find((pattern) => matcherOf(withSlashes(pattern))(withSlashes(path)));
}

export const splitPatterns = (list: string): string[] =>
  (list.match(LIST_ITEM) ?? []).map((pattern) => pattern.trim()).filter(Boolean);

/** The usual ways to say "every file". */
export const isCatchAll = (pattern: string): boolean => ['**', '**/*', '*'].includes(pattern);

/** The patterns under a key of front matter, written as a list or with commas between. */
export const patternsAt = (fields: Fields, key: string): string[] =>
  [fields.get(key)?.value]
    .flat()
    .flatMap((value) => (typeof value === 'string' ? splitPatterns(value) : []));
