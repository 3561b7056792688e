// Which tools a subagent's front matter gives it.
import type { SourceText } from '../../../base/text/source';
import { headerOf } from '../header';
import { splitNames } from '../values';

/** The names under a key, written as a list or with commas or spaces between. */
export const namesAt = (source: SourceText, key: string): string[] =>
  [headerOf(source).fields.get(key)?.value]
    .flat()
    .flatMap((value) => (typeof value === 'string' ? splitNames(value) : []));

/** `allowed` is absent when it has all but the denied ones. */
function toolsOf(source: SourceText): { allowed?: string[]; denied: string[] } {
  const [named, denied] = [namesAt(source, 'tools'), namesAt(source, 'disallowedTools')];
  if (named.length === 0 || named.includes('*')) return { denied };
  return { allowed: named.filter((name) => !denied.includes(name)), denied };
}

/** As its entry has them. */
export function describeTools(source: SourceText): string {
  const { allowed, denied } = toolsOf(source);
  if (allowed) return allowed.join(', ') || 'None';
  return denied.length > 0 ? `All tools except ${denied.join(', ')}` : 'All tools';
}

export function hasTool(source: SourceText, tool: string): boolean {
  const { allowed, denied } = toolsOf(source);
  return allowed?.some((name) => name.split('(')[0] === tool) ?? !denied.includes(tool);
}
