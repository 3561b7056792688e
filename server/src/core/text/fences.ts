// Unlike Markdown, `^` and `$` take U+2028 for a line end, so these patterns look for one themselves.

/** With a "|" the line could be the header of a table. */
const OPENING = /^(?<![^\r\n])(`{3,}(?=[^`|\r\n]*[\r\n])|~{3,}(?!~)(?=[^|\r\n]*[\r\n]))(.*)/.source;
/** At least as many of the same mark. */
const CLOSING = '[\\r\\n] {0,3}\\1(?:(?<=`)`*|(?<=~)~*)[ \\t]*(?![^\\r\\n])';
const END_OF_TEXT = '(?![^])';
const FENCED = new RegExp(`${OPENING}[^]*?(?:(${CLOSING})|${END_OF_TEXT})`, 'gm');

interface Fence {
  readonly text: string;
  readonly firstLine: string;
  readonly isClosed: boolean;
}

/**
 * The fenced code that opens at the margin, and so in no list or quotation, and the text around it.
 * It is right only if that text opens no HTML block or other fence, which could hold such a line.
 */
export function splitOffFences(whole: string): { fences: Fence[]; rest: string } {
  const fences: Fence[] = [];
  const rest = whole.replace(FENCED, (text, marks: string, info: string, closing?: string) => {
    fences.push({ text, firstLine: marks + info, isClosed: closing !== undefined });
    return '';
  });
  return { fences, rest };
}
