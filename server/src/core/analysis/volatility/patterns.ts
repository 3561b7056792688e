type Part = string | RegExp;

/** `\b` knows only ASCII, so it would find the edge of a word inside "Prüfung". */
const LETTER = '[a-zß-öø-ÿ]';
/** Chinese, Japanese and Korean, where a term can start or end anywhere. */
const UNSPACED = /[\u3040-\u9fff\uac00-\ud7af]/;

const sourceOf = (part: Part): string => (typeof part === 'string' ? part : part.source);

export const anyOf = (...parts: readonly Part[]): RegExp =>
  new RegExp(`(?:${parts.map(sourceOf).join('|')})`);

/** A tag for a regular expression that is put together from others. */
export const pattern = (strings: TemplateStringsArray, ...parts: readonly Part[]): RegExp =>
  new RegExp(String.raw(strings, ...parts.map(sourceOf)));

/** A tag for whole words in lower case, as patterns between commas. `~` is the rest of a word. */
export function terms(strings: TemplateStringsArray): RegExp {
  const all = String.raw(strings).trim().replaceAll('~', `${LETTER}*`).split(/,\s+/);
  const spaced = anyOf(...all.filter((term) => !UNSPACED.test(term))).source;
  return anyOf(
    `(?<!${LETTER})${spaced}(?!${LETTER})`,
    ...all.filter((term) => UNSPACED.test(term)),
  );
}

/** For replacing every match. */
export const allOf = (...parts: readonly Part[]): RegExp => new RegExp(anyOf(...parts), 'g');
