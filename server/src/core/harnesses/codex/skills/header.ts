import type { SourceText } from '../../../host';
import { findFences, parseYaml, type Fields } from '../../../text/front-matter';
import { BOM } from '../../../text/lines';
import { measure } from '../../../text/measure';
import { remember } from '../../../text/remember';
import { textAt, type Span } from '../../../text/spans';

const LONGEST_NAME = 64;
/** A plain value with a colon, which YAML forbids and Codex forgives. */
const UNQUOTED_COLON = /^([\w-]+: +)([^\s"'|>[{].*:(?: .*)?)$/gm;

export type Header =
  | { readonly name?: { readonly text: string; readonly span: Span } }
  /** Completes "X is not loaded: …". */
  | { readonly error: string; readonly span?: Span };

function lineOf(fields: Fields, key: string): string {
  const value = fields.get(key)?.value;
  const isScalar = ['string', 'number', 'boolean'].includes(typeof value);
  return isScalar ? String(value).trim().replace(/\s+/g, ' ') : '';
}

export const headerOf = remember(({ text }: SourceText): Header => {
  if (text.startsWith(BOM)) return { error: 'a byte order mark hides its front matter from Codex' };
  const fences = findFences(text);
  if (!fences) return { error: 'it has no front matter between two --- lines' };
  const yaml = textAt(text, fences.yaml);
  const strict = parseYaml(yaml, fences.yaml.start);
  const quoted = (): string =>
    yaml.replace(UNQUOTED_COLON, (_, key: string, value: string) => key + JSON.stringify(value));
  const parsed = 'error' in strict ? parseYaml(quoted(), fences.yaml.start) : strict;
  if ('error' in parsed) return { error: 'its front matter is not valid YAML', span: fences.yaml };

  if (!lineOf(parsed.fields, 'description')) return { error: 'it has no description' };
  const name = lineOf(parsed.fields, 'name');
  // Quoting moves the offsets.
  const span = (parsed === strict && parsed.fields.get('name')?.span) || fences.yaml;
  if (measure(name, 'code points') > LONGEST_NAME) {
    return { error: `its name is longer than ${LONGEST_NAME} characters`, span };
  }
  return name ? { name: { text: name, span } } : {};
});
