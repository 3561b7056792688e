import type { SourceText } from '../../host';
import { parseYaml, type Fields, type YamlError } from '../../text/front-matter';
import { remember } from '../../text/remember';

const FENCE = '---';
const OPENING = /^\uFEFF?---[^\S\n]*\n/;
const SPACE = /\s*/y;
/** A top-level key's bare value that YAML may trip over, such as a pattern that starts with `*`. */
const RISKY_VALUE = /^([\w-]+:[ \t]+)(?=[^\n]*(?:[{}[\]*&#!|>%@`]|: ))([^"'\s][^\r\n]*)/gm;

/** A file's front matter. */
export interface Header {
  readonly fields: Fields;
  /** Where the text after it starts; 0 when there is none. */
  readonly bodyStart: number;
  readonly fault?: YamlError;
}

/** It ends at the next `---`, even in the middle of a line, and goes whether or not it is YAML. */
export const headerOf = remember(({ text }: SourceText): Header => {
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
