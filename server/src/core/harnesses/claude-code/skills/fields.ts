// What Claude Code takes from the file of a skill or a command.
import { memoize } from '../../../base/memoize';
import type { SourceText } from '../../../base/text/source';
import { textAt, trimSpan } from '../../../base/text/spans';
import { splitValue, type WrittenText } from '../../../toolkit/skills-list';
import { headerOf } from '../header';

const MAX_FIRST_LINE = 100;
const ELLIPSIS = '...';

export const MANUAL_KEY = 'disable-model-invocation';

export interface SkillFields {
  readonly name?: string;
  /** On one line. Absent when the file has no text at all. */
  readonly description?: WrittenText;
  /** False when the first line of the body stands in for it. */
  readonly isDescribed: boolean;
  readonly whenToUse?: WrittenText;
  readonly isManual: boolean;
}

const isScalar = (value: unknown): value is string | number | boolean =>
  ['string', 'number', 'boolean'].includes(typeof value);

const onOneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');

export function isOn(source: SourceText, key: string): boolean {
  const value = headerOf(source).fields.get(key)?.value;
  return isScalar(value) && /^(?:true|yes|on|1)$/i.test(String(value).trim());
}

function firstLineOf(source: SourceText): WrittenText | undefined {
  const { text } = source;
  const { bodyStart } = headerOf(source);
  const match = /(?:#+[^\S\n]+(?=\S))?(\S.*)/.exec(text.slice(bodyStart));
  if (!match?.[1]) return undefined;
  const end = bodyStart + match.index + match[0].length;
  const span = trimSpan(text, { start: end - match[1].length, end });
  const line = { text: textAt(text, span), span };
  if (line.text.length <= MAX_FIRST_LINE) return { text: onOneLine(line.text), span };
  const { kept } = splitValue(source, line, MAX_FIRST_LINE - ELLIPSIS.length);
  return { ...kept, text: onOneLine(kept.text) + ELLIPSIS };
}

export const fieldsOf = memoize((source: SourceText): SkillFields => {
  const { fields } = headerOf(source);
  function written(key: string, textOf: (value: unknown) => string): WrittenText | undefined {
    const field = fields.get(key);
    const text = field && onOneLine(textOf(field.value));
    return text ? { text, span: trimSpan(source.text, field.span) } : undefined;
  }
  const scalar = (value: unknown): string => (isScalar(value) ? String(value).trim() : '');
  const description = written('description', scalar);
  return {
    name: written('name', scalar)?.text,
    description: description ?? firstLineOf(source),
    isDescribed: description !== undefined,
    whenToUse: written('when_to_use', (value) => [value].flat().filter(isScalar).join()),
    isManual: isOn(source, MANUAL_KEY),
  };
});
