import { patternsAt } from '../../files/patterns';
import type { SourceText } from '../../host';
import { remember } from '../../text/remember';
import { abbreviate, listOf } from '../../text/wording';
import { headerOf } from './header';

const PATTERNS_NAMED = 4;
const LONGEST_PATTERN = 80;

/** When a rule loads. */
export type Trigger =
  | { readonly kind: 'always' | 'manual' | 'model' }
  | { readonly kind: 'paths'; readonly patterns: readonly string[] };

/** The `paths` of a file's front matter. A bare `**` is no condition; any other pattern is one. */
export function pathsOf(source: SourceText): string[] {
  const patterns = patternsAt(headerOf(source).fields, 'paths');
  return patterns.every((pattern) => pattern === '**') ? [] : patterns;
}

export const triggerOf = remember((source: SourceText): Trigger => {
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

/** Completes "X is not loaded: …". `below` is the folder that a nested file waits for. */
export function describeTrigger(trigger: Trigger, below?: string): string {
  if (trigger.kind === 'manual') return 'it is a manual rule, which loads when you name it';
  if (trigger.kind === 'model') return 'it loads when the model chooses it by its description';
  const file = below === undefined ? 'a file' : `a file in ${below}/`;
  if (trigger.kind !== 'paths') return `it loads when the agent reads ${file}`;
  const named = trigger.patterns.map((pattern) => abbreviate(pattern, LONGEST_PATTERN));
  if (named.length === 0) return 'its trigger is glob, and it names no pattern';
  return `it loads when the agent reads ${file} that matches ${named.length > 1 ? 'one of ' : ''}${listOf(named, PATTERNS_NAMED)}`;
}
