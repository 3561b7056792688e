import { styleText } from 'node:util';

/** Control characters would let a file name or a heading rewrite the terminal, or start a new line. */
export const printable = (text: string): string =>
  text.replace(
    /[^ -~\u00A0-\uFFFF]|[\u2028-\u202E\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'blue' | 'green';

export const styled = (style: Style | undefined, text: string): string =>
  style && process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

/** In terminal cells. */
export const widthOf = (text: string): number =>
  text
    .replace(
      /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu,
      '..',
    )
    .replace(/\p{M}/gu, '').length;

export const printLines = (lines: readonly string[]): void =>
  void process.stdout.write(`${lines.join('\n')}\n`);

/** On standard error, so that standard output stays exact. */
export function printNotes(notes: readonly string[]): void {
  for (const note of notes) console.error(`note: ${note}`);
}

export const printJson = (value: unknown): void => printLines([JSON.stringify(value, null, 2)]);
