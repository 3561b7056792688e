import { Pattern, type Matcher } from './pattern';

type Part = string | Matcher;

/** `\b` knows only ASCII, so it would find the edge of a word inside "Prüfung". */
const LETTER = '[a-zß-öø-ÿ]';

/** Chinese, Japanese and Korean, where a term can start or end anywhere. */
const UNSPACED_TERMS = /^.*[\u3040-\u9fff\uac00-\ud7af].*$/gm;
const SPACED_TERMS = /^[^\n\u3040-\u9fff\uac00-\ud7af]+$/gm;

const sourceOf = (part: Part): string => (typeof part === 'string' ? part : part.source);

export const anyOf = (...parts: readonly Part[]): Pattern =>
  new Pattern(() => `(?:${parts.map(sourceOf).join('|')})`);

/** A tag for a regular expression that is put together from others. */
export const pattern = (strings: TemplateStringsArray, ...parts: readonly Part[]): Pattern =>
  new Pattern(() => String.raw(strings, ...parts.map(sourceOf)));

/**
 * A tag for a list of whole words and phrases in lower case, separated by commas. Each may use the
 * syntax of regular expressions and the marks of a shape, and `~` stands for the rest of a word.
 */
export const terms = (strings: TemplateStringsArray): Pattern =>
  new Pattern(() => {
    const list = String.raw(strings).trim().replaceAll('~', `${LETTER}*`).replace(/,\s+/g, '\n');
    const spaced = (list.match(SPACED_TERMS) ?? []).join('|');
    return anyOf(`(?<!${LETTER})(?:${spaced})(?!${LETTER})`, ...(list.match(UNSPACED_TERMS) ?? []))
      .source;
  });

/** Roughly, taking two characters of an unspaced script as one word. */
export const wordCount = (text: string): number =>
  text.match(/[\u3040-\u9fff]{1,2}|[a-zß-ÿ\d][\wß-ÿ'.-]*/g)?.length ?? 0;
