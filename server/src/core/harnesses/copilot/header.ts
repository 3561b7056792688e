// Front matter as VS Code's own parser reads it, which gives up on one value and never on the rest.
import { memoize } from '../../base/memoize';
import { parseYaml } from '../../base/syntax/front-matter';
import { isListed, looseFrontMatterOf, looseItemsOf } from '../../base/syntax/loose-front-matter';
import type { SourceText } from '../../base/text/source';
import { textAt, type Span } from '../../base/text/spans';
import type { WrittenText } from '../../toolkit/skills-list';

const QUOTED = /^(?:"((?:[^"\\]|\\[^])*)("?)|'((?:[^']|'')*)('?))/;

/** The `text` of a list is its items, with ", " between. */
export type HeaderValue = WrittenText & { readonly isList?: boolean };

const folded = (text: string): string => text.replace(/[ \t]{0,80}\r?\n[ \t]*/g, ' ');

/** For the forms that have escapes or a layout of their own. */
function asYaml(written: string): string | undefined {
  const parsed = parseYaml(`key: ${written}\n`, 0);
  const value = 'fields' in parsed ? parsed.fields.get('key')?.value : undefined;
  return typeof value === 'string' ? value : undefined;
}

/** An open quote runs on to `end`. */
function valueAt(text: string, span: Span, end: number): HeaderValue | undefined {
  const written = textAt(text, span);
  const upTo = (length: number): Span => ({ start: span.start, end: span.start + length });
  if (isListed(written)) return { text: looseItemsOf(written).join(', '), span, isList: true };
  if (/^[{[]/.test(written)) return undefined;
  if (/^[|>]/.test(written)) return { text: asYaml(written) ?? '', span };
  const quoted = written && QUOTED.exec(text.slice(span.start, end));
  if (quoted) {
    const [whole, double, , single = ''] = quoted;
    const inner = double ?? single;
    const unescaped = /\\|''|\n/.test(inner) ? asYaml(whole) : undefined;
    return { text: unescaped ?? folded(inner), span: upTo(whole.length) };
  }
  const plain = written.replace(/(?:^|\s)#[^]*/, '').trimEnd();
  return { text: folded(plain), span: upTo(plain.length) };
}

/** `undefined` when anything precedes the opening fence, even a byte order mark. */
export const headerOf = memoize((source: SourceText) => {
  const header = looseFrontMatterOf(source);
  if (!header || header.start > 0) return undefined;
  const values = new Map<string, HeaderValue | undefined>();
  let readTo = 0;
  for (const { key, span, value, isSpaced } of header.entries) {
    if (!isSpaced || span.start < readTo) continue;
    const read = valueAt(source.text, value, header.end);
    readTo = read?.span.end ?? readTo;
    if (!values.has(key)) values.set(key, read);
  }
  return values;
});

/** The value, if it is a string that is not empty. */
export function stringIn(source: SourceText, key: string): WrittenText | undefined {
  const value = headerOf(source)?.get(key);
  return value?.text && !value.isList ? value : undefined;
}
