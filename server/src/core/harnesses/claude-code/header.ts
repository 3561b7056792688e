import { memoize } from '../../base/memoize';
import { parseYaml } from '../../base/syntax/front-matter';
import type { SourceText } from '../../base/text/source';
import type { Omission } from '../../model/assembly';
import type { FileHeader } from '../../toolkit/rule-folders';

const FENCE_RULE =
  'Claude Code takes all between an opening --- and the next for front matter, so the model never sees this.';
const FENCE = '---';
const OPENING = /^\uFEFF?---[^\S\n]*\n/;
const SPACE = /\s*/y;
/** A top-level key's bare value that YAML may trip over, such as a pattern that starts with `*`. */
const RISKY_VALUE = /^([\w-]+:[ \t]+)(?=[^\n]*(?:[{}[\]*&#!|>%@`]|: ))([^"'\s][^\r\n]*)/gm;

/** It ends at the next `---`, even in the middle of a line, and goes whether or not it is YAML. */
export const headerOf = memoize(({ text }: SourceText): FileHeader => {
  const start = OPENING.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf(FENCE, start);
  if (start === undefined || end < 0) return { fields: new Map(), bodyStart: 0 };
  SPACE.lastIndex = end + FENCE.length;
  SPACE.test(text);
  const bodyStart = SPACE.lastIndex;

  const yaml = text.slice(start, end);
  const parsed = parseYaml(yaml, start);
  if ('fields' in parsed) return { fields: parsed.fields, bodyStart };
  const quote = (_: string, key: string, value: string): string => key + JSON.stringify(value);
  const retried = parseYaml(yaml.replace(RISKY_VALUE, quote), start);
  return 'fields' in retried
    ? { fields: retried.fields, bodyStart }
    : { fields: new Map(), bodyStart, fault: parsed };
});

export function frontMatterOf(source: SourceText): Omission {
  const { bodyStart, fault } = headerOf(source);
  const span = { start: 0, end: bodyStart };
  const isProse = fault && !/^[\w-]+:/m.test(source.text.slice(0, bodyStart));
  return isProse ? { span, reason: 'filtered', detail: FENCE_RULE } : { span, reason: 'markup' };
}
