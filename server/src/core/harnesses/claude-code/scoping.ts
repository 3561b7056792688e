import ignore from 'ignore';
import { isWithin, relativePath } from '../../files/paths';
import { patternsAt } from '../../files/patterns';
import type { Host, SourceText } from '../../host';
import { remember } from '../../text/remember';
import { headerOf } from './header';

const BRACES = /\{([^{}]*)\}/;
/** Each pair of braces multiplies the patterns. */
const MOST_PATTERNS = 1000;

function expandBraces(patterns: readonly string[]): readonly string[] {
  const expanded = patterns.flatMap(
    (pattern) =>
      BRACES.exec(pattern)?.[1]
        ?.split(',')
        .map((choice) => pattern.replace(BRACES, () => choice.trim())) ?? pattern,
  );
  if (expanded.length > MOST_PATTERNS) return patterns;
  return expanded.some((pattern) => BRACES.test(pattern)) ? expandBraces(expanded) : expanded;
}

/** The `paths` that scope a rule, as the hook reports them. Empty when it always loads. */
export const globsOf = remember((source: SourceText): string[] => {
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
