// When a rule loads, going by its front matter.
import type { Host } from '../../base/files/host';
import { matcherOf } from '../../base/files/matches';
import { isWithin, relativePath } from '../../base/files/paths';
import { memoize } from '../../base/memoize';
import type { SourceText } from '../../base/text/source';
import type { Exclusion } from '../../model/assembly';
import { deferred } from '../../model/input-file';
import { patternsAt } from '../../toolkit/patterns';
import { loadsOnRead } from '../../toolkit/rule-folders';
import { headerOf } from './header';

export type Trigger =
  | { readonly kind: 'always' | 'manual' | 'model' }
  | { readonly kind: 'paths'; readonly patterns: readonly string[] };

/** The `paths` of a file's front matter. A bare `**` is no condition; any other pattern is one. */
export function pathsOf(source: SourceText): string[] {
  const patterns = patternsAt(headerOf(source).fields, 'paths');
  return patterns.every((pattern) => pattern === '**') ? [] : patterns;
}

export const triggerOf = memoize((source: SourceText): Trigger => {
  const { fields } = headerOf(source);
  switch (fields.get('trigger')?.value) {
    case 'always_on':
      return { kind: 'always' };
    case 'manual':
      return { kind: 'manual' };
    case 'model_decision':
      return { kind: 'model' };
    case 'glob': {
      // Which key holds the patterns could not be observed.
      const patterns = ['paths', 'glob', 'globs'].flatMap((key) => patternsAt(fields, key));
      return { kind: 'paths', patterns };
    }
  }
  const alwaysApply = fields.get('alwaysApply')?.value;
  if (alwaysApply === true) return { kind: 'always' };
  const patterns = pathsOf(source);
  if (patterns.length > 0) return { kind: 'paths', patterns };
  return { kind: alwaysApply === false ? 'manual' : 'always' };
});

/** `below` is the folder that a nested file waits for. */
export function whyWaiting(trigger: Trigger, below?: string): Exclusion {
  if (trigger.kind === 'manual')
    return deferred('it is a manual rule, which loads when you name it');
  if (trigger.kind === 'model')
    return deferred('it loads when the model chooses it by its description');
  if (trigger.kind !== 'paths') return loadsOnRead(below);
  return trigger.patterns.length > 0
    ? loadsOnRead(below, trigger.patterns)
    : deferred('its trigger is glob, and it names no pattern');
}

/**
 * Whether a rule's patterns, which start from `base`, cover the file. Qoder's own matching could
 * not be observed. It drops a trailing `/**`, so a pattern is taken to cover what is below a match.
 */
export function coversFile(
  host: Host,
  patterns: readonly string[],
  base: string,
  file: string,
): boolean {
  if (!isWithin(host, base, file)) return false;
  const relative = relativePath(host, base, file);
  const deciding = patterns.findLast((pattern) => {
    const bare = pattern.replace(/^!/, '').replace(/\/$/, '');
    const glob = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
    return matcherOf(glob)(relative) || matcherOf(`${glob}/**`)(relative);
  });
  return deciding !== undefined && !deciding.startsWith('!');
}
