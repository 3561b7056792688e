import type { Assembly, FileSection, Section, TextSection } from '../../model/assembly';
import { wrappedText } from '../../model/render';
import type { Captured } from '../../model/capture';

/** A part of a captured prompt, and today's sections for that part. */
export interface CapturedBlock {
  readonly text: string;
  readonly sections: readonly Section[];
}

/** One for each zone; or one in all, where either side does not know the split. */
export function blocksOf(
  { blocks }: Captured,
  { sections, boundary, separator }: Assembly,
): CapturedBlock[] {
  const line = boundary ? `\n${boundary.line}\n` : separator;
  const text = blocks.join(line);
  const at = boundary ? text.indexOf(line) : -1;
  if (at === -1) return [{ text, sections }];
  return [
    { text: text.slice(0, at), sections: sections.filter(({ zone }) => zone === 'stable') },
    {
      text: text.slice(at + line.length),
      sections: sections.filter(({ zone }) => zone !== 'stable'),
    },
  ];
}

export const knownText = (section: FileSection | TextSection): string =>
  wrappedText(section).replace(/^\n+/, '').trimEnd();

/** Where `lines` first stands as whole lines, trailing blanks aside. */
export function findLines(text: string, lines: string, from: number): number | undefined {
  if (!lines.trim()) return undefined;
  const restOfLine = /[^\S\n]*(?:\n|$)/y;
  for (let at = text.indexOf(lines, from); at !== -1; at = text.indexOf(lines, at + 1)) {
    restOfLine.lastIndex = at + lines.length;
    if ((at === 0 || text[at - 1] === '\n') && restOfLine.test(text)) return at;
  }
  return undefined;
}
