import ignore, { type Ignore } from 'ignore';
import type { SourceText } from '../text/source';
import { memoize } from '../memoize';

function compile(text: string, ignoreCase: boolean): Ignore {
  const rules = ignore({ allowRelativePaths: true, ignoreCase });
  for (const line of text.split(/\r?\n/)) {
    try {
      rules.add(line.trimStart());
    } catch {
      // A pattern that does not compile matches nothing.
    }
  }
  return rules;
}

/** The patterns of a file that is written like a .gitignore. */
export const ignoreRulesIn = memoize(({ text }: SourceText) => compile(text, true));

/** As git has them on a disk that tells upper case from lower. */
export const exactIgnoreRulesIn = memoize(({ text }: SourceText) => compile(text, false));
