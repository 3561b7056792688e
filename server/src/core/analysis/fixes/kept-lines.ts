import { capitalise } from '../../base/text/wording';
import { isLegible } from '../../base/files/decode';
import { isUtf16 } from '../../base/files/encoding';
import { SESSION_NAMES, type Assembly, type InputFile } from '../../model/assembly';
import { markerOf, sentSpans } from '../../model/queries';
import { linesOf } from '../../base/text/lines';
import { memoize } from '../../base/memoize';
import { clipTo, textAt, type Span } from '../../base/text/spans';
import { totalOmitted, type Simulation } from './proof';

/** A line that the model gets, or what a cut leaves of one. A move may indent it otherwise. */
export interface SentLine {
  readonly file: InputFile;
  /** Of the whole line. */
  readonly span: Span;
  readonly letters: string;
  readonly isWhole: boolean;
}

const lettersOf = (text: string): string => text.replace(/\s+/g, '');

function sentLinesOf(assembly: Assembly, file: InputFile): SentLine[] {
  const { source } = file;
  const sent = sentSpans(assembly, file.path);
  if (!source || sent.length === 0 || (isUtf16(source) && source.text.includes('\0'))) return [];
  const lines = linesOf(source);
  return Array.from({ length: lines.count }, (_, line) => {
    const whole = lettersOf(lines.textOf(line));
    const span = lines.content(line);
    const parts = clipTo(sent, span).map((part) => lettersOf(textAt(source.text, part)));
    const isWhole = parts.join('') === whole;
    return (isWhole ? [whole] : parts).map((letters) => ({ file, span, letters, isWhole }));
  }).flat();
}

/** Garbled text and the boundary line tell the model nothing. */
const sentLines = memoize((assembly: Assembly) => {
  const marker = lettersOf(markerOf(assembly) ?? '');
  return assembly.files
    .flatMap((file) => sentLinesOf(assembly, file))
    .filter(({ letters }) => letters && letters !== marker && isLegible(letters));
});

/** With `sparesCopies`, only those of which no copy is left. */
export function linesLost(before: Assembly, after: Assembly, sparesCopies = false): SentLine[] {
  const kept = sentLines(after);
  const counts = new Map<string, number>();
  for (const { letters } of kept) counts.set(letters, (counts.get(letters) ?? 0) + 1);
  // Where files have a line in common, the one that no longer has it is the one that lost it.
  const keyOf = ({ file, letters }: SentLine): string => `${file.path}\0${letters}`;
  const inPlace = new Set(kept.map(keyOf));
  const left = new Set(sentLines(before).filter((line) => !inPlace.has(keyOf(line))));
  const lines = [...sentLines(before).filter((line) => !left.has(line)), ...left];
  return lines.filter(({ letters, isWhole }) => {
    const count = counts.get(letters) ?? 0;
    if (!isWhole) return count === 0 && !kept.some((line) => line.letters.includes(letters));
    if (!sparesCopies) counts.set(letters, count - 1);
    return count <= 0;
  });
}

/** A file can replace the harness's own text. A notice of a cut goes with the cut, and is no loss. */
export function builtinLost(before: Assembly, after: Assembly): string | undefined {
  if (totalOmitted(after, 'limit') < totalOmitted(before, 'limit')) return undefined;
  const titlesIn = ({ sections }: Assembly): string[] =>
    sections.flatMap((section) => (section.kind === 'builtin' ? section.title : []));
  const kept = titlesIn(after);
  const title = titlesIn(before).find((each) => !kept.includes(each));
  return title && `the built-in section "${title}"`;
}

/** Why the changes do not leave each kind of session every line that it has now. */
export function whyLinesLost({ outcomes }: Simulation): string | undefined {
  const loser = outcomes.find(({ before, after }) => linesLost(before, after).length > 0);
  return loser && `${capitalise(SESSION_NAMES[loser.session])} would lose them.`;
}
