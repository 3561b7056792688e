import type { PicomatchOptions } from 'picomatch';
import { picomatch } from '../libraries';
import { memoizeText } from '../memoize';

const MAX_CACHED_PATTERNS = 1000;
/** The regular expression for a longer one can be too large to run, which shows only at its first match. */
const MAX_PATTERN_LENGTH = 4096;

type PathTest = (path: string) => boolean;

export const matcherWith = (options: PicomatchOptions): ((pattern: string) => PathTest) =>
  memoizeText(MAX_CACHED_PATTERNS, (pattern): PathTest => {
    try {
      return picomatch()(pattern, { maxLength: MAX_PATTERN_LENGTH, ...options });
    } catch {
      // It is empty, or too long to be a pattern.
      return () => false;
    }
  });

/** A test of paths against a user's glob, in which a wildcard covers hidden names too. */
export const matcherOf = matcherWith({ dot: true });

/** The same, but a hidden name must be spelt with its dot, as in a shell. */
export const shellMatcherOf = matcherWith({});
