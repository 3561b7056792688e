import type { SourceText } from '../../../host';
import { remember } from '../../../text/remember';
import { indexAfter, matchSpans, type Span } from '../../../text/spans';

const MENTION = /(?<![^ \t\r\n])@[./A-Za-z][^ \t\r\n]*/g;

/** An `@path` that the harness takes for an import. */
export interface Mention {
  readonly span: Span;
  /** Without the `@`. */
  readonly written: string;
}

/** Finds mentions outside what `codeRegions` takes for code, on which forks differ. */
export const mentionFinder = (
  codeRegions: (text: string) => Span[],
  pattern = MENTION,
): ((source: SourceText) => Mention[]) =>
  remember(({ text }: SourceText) => {
    const spans = matchSpans(text, pattern);
    const code = spans.length > 0 ? codeRegions(text) : [];
    return spans
      .filter(({ start }) => start < (code[indexAfter(code, start)]?.start ?? Infinity))
      .map((span) => ({ span, written: text.slice(span.start + 1, span.end) }));
  });

export const withoutPunctuation = (written: string): string =>
  written.replace(/(?<![.,;:!?)\]"'`*])[.,;:!?)\]"'`*]+$/, '');

const DOCUMENT = /\.(?:md[cx]?|markdown|txt|rst|json|ya?ml|toml)$/i;

/** Unlike `@alice`, `@scope/package`, `@scope/package@1.x` or `@app.route("/a.html")`. */
export function looksLikeFile(written: string): boolean {
  const name = withoutPunctuation(written);
  if (/^\.{0,2}\//.test(name)) return true;
  if (/[@(]/.test(name)) return false;
  return DOCUMENT.test(name) || (name.includes('/') && /\.[a-z]{1,4}$/i.test(name));
}
