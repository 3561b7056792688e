// The Markdown that a move could break: links, their definitions, comments and fences.

import { memoize } from '../../base/memoize';
import { CLOSING, OPENING, commentsIn } from '../../base/syntax/markdown/html-comments';
import { outlineOf, type Block } from '../../base/syntax/markdown/outline';
import type { SourceText } from '../../base/text/source';
import { spanOfMatch, textAt, type Span } from '../../base/text/spans';

const INLINE_CODE = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g;
const ADDRESS =
  /(?:\]\([ \t]*|^\uFEFF? {0,3}\[(?!\^)[^\]\n]+\]:[ \t]*(?=\S+[ \t]*(?:["'(]|$)|<))(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))|<\w+\s[^<>]*?\b(?:src|href)=(?:"([^"\n]+)"|'([^'\n]+)')/dgm;
/** A footnote runs on over indented lines. */
const DEFINITION =
  /(?<=^\uFEFF?) {0,3}\[(?:(\^[^\]\n]+)\]:.*(?:(?:\r?\n)+(?: {2}|\t).*)*|([^\]\n]+)\]:[ \t]*(?:<.*>|\S+)(?:[ \t]+["'(].*)?[ \t]*$)/gm;
const REFERENCE = /\[([^[\]\n]+)\](?!\()/g;

const codeIn = (blocks: readonly Block[]): Block[] =>
  blocks.flatMap((block) => (block.kind === 'code' ? block : codeIn(block.children)));

/** The text with its code blanked out, at the same offsets. */
const proseOf = memoize((source: SourceText): string => {
  const blank = (code: string): string => code.replace(/./g, '·');
  let [prose, offset] = ['', 0];
  for (const block of codeIn(outlineOf(source).blocks)) {
    prose += source.text.slice(offset, block.start) + blank(textAt(source.text, block));
    offset = block.end;
  }
  return (prose + source.text.slice(offset)).replace(INLINE_CODE, blank);
});

/** Where each link, image or definition says that it leads. */
export const addressesIn = memoize((source: SourceText): Span[] =>
  Array.from(proseOf(source).matchAll(ADDRESS), ({ indices }) => {
    const [start = 0, end = 0] = indices?.slice(1).find(Boolean) ?? [];
    return { start, end };
  }),
);

export interface NamedSpan extends Span {
  readonly name: string;
}

const named = (match: RegExpExecArray): NamedSpan => ({
  name: (match[1] ?? match[2] ?? '').trim().replace(/\s+/g, ' ').toLowerCase(),
  ...spanOfMatch(match),
});

/** Of reference links and footnotes. */
export const definitionsIn = memoize((source: SourceText): NamedSpan[] =>
  Array.from(proseOf(source).matchAll(DEFINITION), named),
);

/** The uses of the file's definitions. */
export const referencesIn = memoize((source: SourceText): NamedSpan[] => {
  const definitions = definitionsIn(source);
  const names = new Set(definitions.map(({ name }) => name));
  const colons = new Set(definitions.map(({ start }) => source.text.indexOf(']:', start) + 1));
  return Array.from(proseOf(source).matchAll(REFERENCE), named).filter(
    ({ name, end }) => names.has(name) && !colons.has(end),
  );
});

/** What `#name` can lead to: headings, named as GitHub names them, and HTML anchors. */
export const anchorsIn = memoize((source: SourceText): NamedSpan[] => [
  ...outlineOf(source).headings.map(({ title, start, bodyStart }) => ({
    name: title
      .toLowerCase()
      .replace(/\]\([^)]*\)|[^\p{L}\p{M}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
    start,
    end: bodyStart,
  })),
  ...Array.from(proseOf(source).matchAll(/<\w+\s[^<>]*?\b(?:id|name)=["']([^"']+)/g), named),
]);

/** Wherever in a line they start. */
export const commentsOf = memoize((source: SourceText): Span[] =>
  commentsIn(proseOf(source), { start: 0, end: source.text.length }),
);

/** The line that closes a fence or comment left open at the end, which would swallow what follows. */
export const closerOf = memoize((source: SourceText): string | undefined => {
  const last = outlineOf(source).blocks.at(-1);
  const text = last ? textAt(source.text, last).trimEnd() : '';
  const fence = last?.kind === 'code' && /^ {0,3}(`{3,}|~{3,})/.exec(text)?.[1];
  if (fence) return new RegExp(`\\n {0,3}${fence}+$`).test(text) ? undefined : fence;
  const tag = last?.kind === 'html' && /^ *<(pre|script|style|textarea)\b/i.exec(text)?.[1];
  if (tag && !new RegExp(`</${tag}>`, 'i').test(text)) return `</${tag}>`;
  const prose = proseOf(source);
  return prose.lastIndexOf(OPENING) > prose.lastIndexOf(CLOSING) ? CLOSING : undefined;
});
