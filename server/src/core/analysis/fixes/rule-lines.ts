import { type Span } from '../../base/text/spans';
import type { SourceText } from '../../base/text/source';
import { linesOf } from '../../base/text/lines';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { once, memoize } from '../../base/memoize';

/** In the languages of the other guesses: English, German, Spanish, Chinese and Japanese. */
const wordsOf = (spaced: string, unspaced: string): (() => RegExp) =>
  once(() => new RegExp(`(?<!\\p{L})(?:${spaced})(?!\\p{L})|${unspaced}`, 'iu'));

const order = wordsOf(
  "must|never|always|do not|don['’]t|shall|required|forbidden|ask (?:first|before)|" +
    'nie|niemals|immer|muss|musst|darfs?t? nicht|verboten|nunca|siempre|debes?|prohibido',
  '禁止|[严嚴]禁|不得|不要|[绝絕]不|切勿|必[须須]|[务務]必|必ず|してはいけ|ないで|しないこと',
);

const ruleHeading = wordsOf(
  'rules?|polic(?:y|ies)|safety|security|boundaries|red lines?|constraints|guardrails|' +
    'regeln|sicherheit|reglas|seguridad',
  '[规規][则則]|[红紅][线線]|安全|ルール',
);

export const isOrder = (line: string): boolean => order().test(line);

/** The lines that look like orders, and all those under a heading such as "Rules". In file order. */
export const ruleLinesOf = memoize((source: SourceText): Span[] => {
  const lines = linesOf(source);
  const { headings } = outlineOf(source);
  // A file's title says nothing about any one of its sections.
  const ruled = headings.filter(
    ({ title, end }, index) => ruleHeading().test(title) && (index > 0 || end < source.text.length),
  );
  return Array.from({ length: lines.count }, (_, line) => lines.content(line)).filter(
    ({ start, end }, line) =>
      start < end &&
      (isOrder(lines.textOf(line)) ||
        ruled.some((heading) => heading.bodyStart <= start && start < heading.end)),
  );
});
