import { lineEndOf } from '../../base/text/lines';
import { insertion, type TextEdit } from '../../model/fix';

/** Adds a line to the end of a text, as a paragraph of its own. */
export function lastLine(text: string, line: string): TextEdit {
  const lineEnd = lineEndOf(text);
  const gap = text === '' ? '' : lineEnd.repeat(text.endsWith('\n') ? 1 : 2);
  return insertion(text.length, `${gap}${line}${lineEnd}`);
}
