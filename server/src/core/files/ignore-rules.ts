import ignore, { type Ignore } from 'ignore';
import type { SourceText } from '../host';
import { remember } from '../text/remember';

/** The patterns of a file that is written like a .gitignore. */
export const ignoreRulesIn = remember(({ text }: SourceText): Ignore => {
  const rules = ignore({ allowRelativePaths: true });
  for (const line of text.split(/\r?\n/)) {
    try {
      rules.add(line.trimStart());
    } catch {
      // A pattern that does not compile matches nothing.
    }
  }
  return rules;
});
