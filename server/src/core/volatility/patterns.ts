/** Letters of the Latin script: `\b` knows only ASCII, and CJK text has no word edges at all. */
const LETTER = 'a-zß-öø-ÿ';

/** Any of these alternatives as whole words. Each argument is a regular expression's source. */
export const words = (...alternatives: readonly string[]): string =>
  `(?<![${LETTER}])(?:${alternatives.join('|')})(?![${LETTER}])`;

export const anyOf = (...alternatives: readonly string[]): string =>
  `(?:${alternatives.join('|')})`;

/** A tag for a regular expression put together from the parts above. */
export const pattern = (strings: TemplateStringsArray, ...parts: readonly string[]): RegExp =>
  new RegExp(String.raw(strings, ...parts));

export const raw = String.raw;
