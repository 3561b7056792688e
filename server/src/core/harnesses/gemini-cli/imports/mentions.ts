// What Gemini CLI takes for an import, and which of those the user meant as one.
import { isDocumentName } from '../../../toolkit/meant-files';

export const MENTION = /(?<![^ \t\r\n])@[./A-Za-z][^ \t\r\n]*/g;

export const withoutPunctuation = (written: string): string =>
  written.replace(/(?<![.,;:!?)\]"'`*])[.,;:!?)\]"'`*]+$/, '');

/** Unlike `@alice`, `@scope/package`, `@scope/package@1.x` or `@app.route("/a.html")`. */
export function looksLikeFile(written: string): boolean {
  const name = withoutPunctuation(written);
  if (/^\.{0,2}\//.test(name)) return true;
  if (/[@(]/.test(name)) return false;
  return isDocumentName(name) || (name.includes('/') && /\.[a-z]{1,4}$/i.test(name));
}
