import type { SourceText } from '../../host';
import { remember } from '../../text/remember';
import { indexAfter, matchSpans, spanOfMatch, type Span } from '../../text/spans';

const MENTION = /(?<!\S)@\S+/g;
/** A span or a backtick fence, but not a `~~~` fence. The bound keeps the search linear. */
const CODE = /(`{1,16})[^]*?\1/g;

/** An `@path` that Qoder takes for an import. */
export interface Reference {
  /** With its `@`. */
  readonly span: Span;
  readonly written: string;
}

const isPath = (text: string): boolean =>
  /^(?:\.\.?|~)?\//.test(text) || (/^\w/.test(text) && /\.\w+$/.test(text));

export const referencesIn = remember(({ text }: SourceText): Reference[] => {
  if (!text.includes('@')) return [];
  const code = matchSpans(text, CODE);
  const isInCode = (offset: number): boolean =>
    (code[indexAfter(code, offset)]?.start ?? Infinity) <= offset;
  return Array.from(text.matchAll(MENTION), (match) => ({
    span: spanOfMatch(match),
    written: match[0].slice(1),
  })).filter(({ span, written }) => isPath(written) && !isInCode(span.start));
});
