import { memoize } from '../../../base/memoize';
import {
  findFences,
  parseYaml,
  sizeError,
  type Fields,
  type ParsedYaml,
} from '../../../base/syntax/front-matter';
import { BOM } from '../../../base/text/lines';
import { measure } from '../../../base/text/measure';
import type { SourceText } from '../../../base/text/source';
import { textAt, type Span } from '../../../base/text/spans';

const MAX_NAME_LENGTH = 64;
/** A key at any depth with an unquoted value, up to any comment. */
const BARE_VALUE = /^([^:\r\n]+:[ \t]+)([^\s"'|>#].*?)(?=[ \t]#|\r?$)/gm;

/** Only a repeat of one of these is refused. */
const OWN_KEYS = ['name', 'description', 'metadata'];

const NOT_TEXT = 'YAML takes its description for a list or a map, as it is not in quotes';

type Header =
  | { readonly name?: { readonly text: string; readonly span: Span } }
  /** Completes "X is not loaded: …". */
  | { readonly error: string; readonly span?: Span };

function lineOf(fields: Fields, key: string): string {
  const value = fields.get(key)?.value;
  const isScalar = ['string', 'number', 'boolean'].includes(typeof value);
  return isScalar ? String(value).trim().replace(/\s+/g, ' ') : '';
}

function parse(yaml: string, offset: number): ParsedYaml {
  const parsed = parseYaml(yaml, offset, (key) => !OWN_KEYS.includes(key));
  const description = 'fields' in parsed ? parsed.fields.get('description') : undefined;
  const isCollection = description?.value instanceof Object;
  return isCollection ? { error: NOT_TEXT, span: description.span } : parsed;
}

/** Codex's second try, in which a value is quoted if it has a colon or only starts like YAML. */
const repaired = (yaml: string): string =>
  yaml.replace(BARE_VALUE, (line, key: string, value: string) => {
    const isText =
      /:\s/.test(value) || (/^[[{@`]/.test(value) && 'error' in parse(`a: ${value}`, 0));
    return isText ? key + JSON.stringify(value) : line;
  });

export const headerOf = memoize(({ text }: SourceText): Header => {
  if (text.startsWith(BOM)) return { error: 'a byte order mark hides its front matter from Codex' };
  const fences = findFences(text);
  if (!fences) return { error: 'it has no front matter between two --- lines' };
  const yaml = textAt(text, fences.yaml);
  const strict = parse(yaml, fences.yaml.start);
  const parsed =
    'error' in strict && !sizeError(yaml, 0) ? parse(repaired(yaml), fences.yaml.start) : strict;
  if ('error' in parsed) {
    const error = parsed.error === NOT_TEXT ? NOT_TEXT : 'its front matter is not valid YAML';
    return { error, span: fences.yaml };
  }

  if (!lineOf(parsed.fields, 'description')) return { error: 'it has no description' };
  const name = lineOf(parsed.fields, 'name');
  // Quoting moves the offsets.
  const span = (parsed === strict && parsed.fields.get('name')?.span) || fences.yaml;
  if (measure(name, 'code points') > MAX_NAME_LENGTH) {
    return { error: `its name is longer than ${MAX_NAME_LENGTH} characters`, span };
  }
  return name ? { name: { text: name, span } } : {};
});
