import type { ResolvedPrompt } from '../../contract/harness';
import { cacheCost, tokenChanges, type CacheCost, type TokenChanges } from './cost';
import { fileChanges, type FileChange } from './files';
import { firstDifference, type FirstDifference } from './first-difference';
import type { HeadingChange } from './headings';
import { otherChanges } from './other-sections';

/** How one prompt differs from another. */
export interface Difference {
  readonly isSame: boolean;
  readonly files: readonly FileChange[];
  /** Those that come from no file. */
  readonly sections: readonly HeadingChange[];
  readonly tokens: TokenChanges;
  readonly firstDifference: FirstDifference | null;
  readonly cache: CacheCost | null;
}

export function comparePrompts(before: ResolvedPrompt, after: ResolvedPrompt): Difference {
  const first = firstDifference(before, after);
  return {
    isSame: first === null,
    files: fileChanges(before, after),
    sections: otherChanges(before.assembly, after.assembly),
    tokens: tokenChanges(before, after),
    firstDifference: first,
    cache: cacheCost(before, after, first?.offset ?? 0),
  };
}
