// Front matter as Copilot CLI reads it: strict YAML.
import { memoize } from '../../base/memoize';
import { findFences, parseYaml, type Fields } from '../../base/syntax/front-matter';
import { linesOf } from '../../base/text/lines';
import type { SourceText } from '../../base/text/source';
import { textAt } from '../../base/text/spans';
import type { FileHeader } from '../../toolkit/rule-folders';
import type { WrittenText } from '../../toolkit/skills-list';

export const headerOf = memoize((source: SourceText): FileHeader => {
  const fences = findFences(source.text);
  if (!fences) return { fields: new Map(), bodyStart: 0 };
  const bodyStart = linesOf(source).around(fences.whole).end;
  const parsed = parseYaml(textAt(source.text, fences.yaml), fences.yaml.start);
  return 'error' in parsed
    ? { fields: new Map(), bodyStart, fault: parsed }
    : { fields: parsed.fields, bodyStart };
});

/** The YAML is read without its last line end, so a block of text that comes last has none. */
export function textField(
  { text }: SourceText,
  fields: Fields,
  key: string,
): WrittenText | undefined {
  const { value, span } = fields.get(key) ?? {};
  if (typeof value !== 'string' || !span) return undefined;
  const isLast = /^\s*---/.test(text.slice(span.end, span.end + 80));
  const isBlock = /[|>]/.test(text.charAt(span.start));
  return { text: isLast && isBlock ? value.replace(/\n$/, '') : value, span };
}
