// Front matter as lines of "key: value", for readers that forgive what YAML does not.
import { memoize } from '../memoize';
import type { SourceText } from '../text/source';
import { trimSpan, type Span } from '../text/spans';

const MAX_LENGTH = 64 * 1024;
const OPENING = /^(\s*)---[ \t]*\r?\n/;
const CLOSING = /^---[ \t]*$/m;
/** A line with a key, and the indented lines and list items that follow it. */
const ENTRY = /^(["']?)([\w-][\w -]{0,80}?)\1[ \t]*:(.*(?:[\r\n]+(?:[ \t#]|- ).*)*)/gm;

export interface LooseEntry {
  readonly key: string;
  /** From the key to the end of the value. */
  readonly span: Span;
  /** As it is written, with any quotes and comments. */
  readonly value: Span;
  /** False for `key:value`, which YAML takes for one word. */
  readonly isSpaced: boolean;
}

export interface LooseFrontMatter {
  /** Where the opening fence starts. Before it are only a byte order mark and white space. */
  readonly start: number;
  /** Where the closing fence starts. With none, the text ends there. */
  readonly end: number;
  readonly isClosed: boolean;
  readonly entries: readonly LooseEntry[];
}

export const looseFrontMatterOf = memoize((source: SourceText): LooseFrontMatter | undefined => {
  const text = source.text.slice(0, MAX_LENGTH);
  const [opening, lead = ''] = OPENING.exec(text) ?? [];
  if (opening === undefined) return undefined;
  const closing = CLOSING.exec(text.slice(opening.length));
  const end = closing ? opening.length + closing.index : text.length;
  const entries = Array.from(text.slice(opening.length, end).matchAll(ENTRY), (match) => {
    const [whole, , key = '', rest = ''] = match;
    const start = opening.length + match.index;
    const last = start + whole.trimEnd().length;
    const value = trimSpan(text, { start: start + whole.length - rest.length, end: last });
    return { key, span: { start, end: last }, value, isSpaced: !/^\S/.test(rest) };
  });
  return { start: lead.length, end, isClosed: closing !== null, entries };
});

const PLAIN = /(?:\{(?:[^{}\r\n]|\{[^{}\r\n]*\})*\}|\[[^[\]\r\n]*\]|[^\s,]|[ \t]{1,80}(?![\s#]))+/
  .source;
/** A quoted string, one whose quote is left open, a comment, or plain text. */
const TOKEN = new RegExp(`"([^"]*)"|'([^']*)'|["'](.*)|(#.*)|(?![ \\t])(${PLAIN})`, 'g');
const BRACKETED = /^((?:#.*[\r\n]\s*)*)\[([^]*)\]((?:\s+#.*(?!.))*)$/;
const DASHED = /^(?:#.*[\r\n]\s*)*-\s/;

/** Whether the value is written as a list, in brackets or on lines of its own. */
export const isListed = (value: string): boolean =>
  DASHED.test(value) || unbracketed(value) !== value;

const unbracketed = (value: string): string => value.replace(BRACKETED, '$1$2$3');

function tokensOf(value: string): RegExpExecArray[] {
  const bare = DASHED.test(value)
    ? value.replace(/^[ \t]*-\s/gm, '')
    : unbracketed(value).replace(/^[|>][+-]?\s/, '');
  return [...bare.matchAll(TOKEN)];
}

/** The items of a list, or the parts of any other value between its commas and line ends. */
export const looseItemsOf = (value: string): string[] =>
  tokensOf(value)
    .map(
      ([, double, single, open, , plain]) =>
        double?.replaceAll('\\\\', '\\') ?? single ?? open ?? plain ?? '',
    )
    .filter(Boolean);

export const commentsIn = (value: string): string[] =>
  tokensOf(value).flatMap((token) => token[4] ?? []);
