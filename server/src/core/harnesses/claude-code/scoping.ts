// The `paths` of a rule, which hold it back until the agent reads a matching file.
import ignore from 'ignore';
import type { Host } from '../../base/files/host';
import { isWithin, relativePath } from '../../base/files/paths';
import { memoize } from '../../base/memoize';
import type { SourceText } from '../../base/text/source';
import { patternsAt } from '../../toolkit/patterns';
import { headerOf } from './header';

const BRACES = /\{([^{}]*)\}/;
/** Each pair of braces multiplies the patterns. */
const MAX_PATTERNS = 1000;

function expandBraces(patterns: readonly string[]): readonly string[] {
  const expanded = patterns.flatMap(
    (pattern) =>
      BRACES.exec(pattern)?.[1]
        ?.split(',')
        .map((choice) => pattern.replace(BRACES, () => choice.trim())) ?? pattern,
  );
  if (expanded.length > MAX_PATTERNS) return patterns;
  return expanded.some((pattern) => BRACES.test(pattern)) ? expandBraces(expanded) : expanded;
}

/** The `paths` that scope a rule, as the hook reports them. Empty when it always loads. */
export const globsOf = memoize((source: SourceText): string[] => {
  const globs = expandBraces(patternsAt(headerOf(source).fields, 'paths'))
    .map((pattern) => pattern.replace(/\/\*\*$/, ''))
    .filter(Boolean);
  return globs.every((glob) => glob === '**') ? [] : globs;
});

/** They match as the lines of a .gitignore in `base` would. */
export function coversFile(host: Host, source: SourceText, base: string, file: string): boolean {
  if (!isWithin(host, base, file)) return false;
  try {
    return ignore()
      .add(globsOf(source))
      .ignores(relativePath(host, base, file));
  } catch {
    // A pattern that does not compile matches nothing.
    return false;
  }
}
