import { isLegible } from '../files/decode';
import { isUtf16 } from '../files/encoding';
import { SESSION_NAMES, type Assembly, type InputFile } from '../model';
import { markerOf, sentSpans } from '../sent';
import { linesOf } from '../text/lines';
import { remember } from '../text/remember';
import { clipTo, textAt } from '../text/spans';
import { capitalise, countOf } from '../text/wording';
import { totalOmitted, type Trial } from './proof';

/** A line that the model gets, or what a cut leaves of one. A move may indent it otherwise. */
interface SentLine {
  readonly file: InputFile;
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
    const parts = clipTo(sent, lines.content(line)).map((span) =>
      lettersOf(textAt(source.text, span)),
    );
    const isWhole = parts.join('') === whole;
    return (isWhole ? [whole] : parts).map((letters) => ({ file, letters, isWhole }));
  }).flat();
}

/** Garbled text and the boundary line tell the model nothing. */
const sentLines = remember((assembly: Assembly) => {
  const marker = lettersOf(markerOf(assembly) ?? '');
  return assembly.files
    .flatMap((file) => sentLinesOf(assembly, file))
    .filter(({ letters }) => letters && letters !== marker && isLegible(letters));
});

function linesLost(before: Assembly, after: Assembly): SentLine[] {
  const kept = sentLines(after);
  const counts = new Map<string, number>();
  for (const { letters } of kept) counts.set(letters, (counts.get(letters) ?? 0) + 1);
  return sentLines(before).filter(({ letters, isWhole }) => {
    const count = counts.get(letters) ?? 0;
    if (!isWhole) return count === 0 && !kept.some((line) => line.letters.includes(letters));
    counts.set(letters, count - 1);
    return count <= 0;
  });
}

/** A file can replace the harness's own text. A notice of a cut goes with the cut, and is no loss. */
function builtinLost(before: Assembly, after: Assembly): string | undefined {
  if (totalOmitted(after, 'limit') < totalOmitted(before, 'limit')) return undefined;
  const titlesIn = ({ sections }: Assembly): string[] =>
    sections.flatMap((section) => (section.kind === 'builtin' ? section.title : []));
  const kept = titlesIn(after);
  const title = titlesIn(before).find((each) => !kept.includes(each));
  return title && `the built-in section "${title}"`;
}

/** Why the changes do not leave every kind of session each line that it has now, from any file. */
export function whyLinesLost({ outcomes }: Trial): string | undefined {
  for (const { session, before, after } of outcomes) {
    const lost = linesLost(before, after);
    const file = lost[0]?.file;
    const size = countOf(lost.filter((line) => line.file === file).length, 'lines');
    const loss = file ? `${size} of ${file.title}` : builtinLost(before, after);
    if (loss) return `${capitalise(SESSION_NAMES[session])} would lose ${loss}.`;
  }
  return undefined;
}
