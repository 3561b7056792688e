// Unlike Markdown, `^` and `$` take U+2028 for a line end, so these patterns look for one themselves.

/** With a "|" the line could be the header of a table. */
const OPENING = /^(?<![^\r\n])(`{3,}(?=[^`|\r\n]*[\r\n])|~{3,}(?!~)(?=[^|\r\n]*[\r\n])).*/.source;
/** At least as many of the same mark. */
const CLOSING = '[\\r\\n] {0,3}\\1(?:(?<=`)`*|(?<=~)~*)[ \\t]*(?![^\\r\\n])';
const END_OF_TEXT = '(?![^])';
const FENCED = new RegExp(`${OPENING}[^]*?(?:(${CLOSING})|${END_OF_TEXT})`, 'gm');

/**
 * The text without the fenced code that opens at the margin, and so in no list or quotation.
 * It is right only if that text opens no HTML block or other fence, which could hold such a line.
 */
export function withoutFences(whole: string): { rest: string; isClosed: boolean } {
  let isClosed = true;
  const rest = whole.replace(FENCED, (_text, _marks, closing?: string) => {
    isClosed &&= closing !== undefined;
    return '';
  });
  return { rest, isClosed };
}
