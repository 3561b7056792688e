import type { PicomatchOptions } from 'picomatch';
import { picomatch } from '../libraries';
import { memoizeText } from '../memoize';

const MAX_CACHED_PATTERNS = 1000;

export const matcherWith = (options: PicomatchOptions) =>
  memoizeText(MAX_CACHED_PATTERNS, (pattern): ((path: string) => boolean) => {
    try {
      return picomatch()(pattern, options);
    } catch {
      // It is empty, or too long to be a pattern.
      return () => false;
    }
  });

/** A test of paths against a user's glob, in which a wildcard covers hidden names too. */
export const matcherOf = matcherWith({ dot: true });

/** The same, but a hidden name must be spelt with its dot, as in a shell. */
export const shellMatcherOf = matcherWith({});
