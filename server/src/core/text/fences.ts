/**
 * Fenced code that opens at the margin, and so in no list or quotation. With a "|" its first line
 * could be the header of a table. Unlike Markdown, `^` and `$` would take U+2028 for a line end.
 */
const FENCED =
  /^(?<![^\r\n])(?=```+[^`|\r\n]*[\r\n]|~~~[^|\r\n]*[\r\n])((.)\2+)(.*)[^]*?(?:([\r\n] {0,3}\1\2*[ \t]*(?![^\r\n]))|(?![^]))/gm;

export interface Fence {
  readonly firstLine: string;
  readonly isClosed: boolean;
}

/** Right only if no HTML or indented fence comes first, as either could hold such a line. */
export const withoutFences = (text: string, isLeftOut: (fence: Fence) => boolean): string =>
  text.replace(FENCED, (whole, marks: string, _, info: string, closing?: string) =>
    isLeftOut({ firstLine: marks + info, isClosed: closing !== undefined }) ? '' : whole,
  );
