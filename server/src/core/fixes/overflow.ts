import type { SourceText } from '../host';
import { omitted } from '../input-file';
import type { Subject } from '../inspect';
import type { InputFile, Pool } from '../model';
import { fileAt, markerOf } from '../sent';
import { linesOf } from '../text/lines';
import { outlineOf, type Block } from '../text/markdown';
import { measure } from '../text/measure';
import { contains, indexAfter, textAt, totalLength, type Span } from '../text/spans';
import type { Excerpt } from './excerpt';
import { POINTER_ROOM } from './out-of-prompt';
import { tidyUnits } from './units';

/** How much more than is needed may move for the sake of whole units, as a share of what stays. */
const TOLERATED_EXCESS = 0.25;
/** The most that one file gives up for the sake of another. */
const LARGEST_SACRIFICE = 0.5;

const isMovable = ({ kind }: Block): boolean => kind !== 'heading' && kind !== 'front-matter';

/** The text between headings; single blocks; and blocks with paragraphs split into lines. */
function granularities(source: SourceText): (() => Span[])[] {
  const { blocks } = outlineOf(source);
  const lines = linesOf(source);
  const bodies = (): Span[] => {
    const runs: { start: number; end: number }[] = [];
    for (const [index, block] of blocks.entries()) {
      const previous = blocks[index - 1];
      const run = previous && isMovable(previous) ? runs.at(-1) : undefined;
      if (!isMovable(block)) continue;
      if (run) run.end = block.end;
      else runs.push({ start: block.start, end: block.end });
    }
    return runs;
  };
  const linesIn = (block: Block): Span[] => {
    if (block.kind !== 'paragraph') return [block];
    const first = lines.lineAt(block.start);
    return Array.from({ length: lines.lineAt(block.end - 1) - first + 1 }, (_, index) => ({
      start: lines.startOf(first + index),
      end: lines.startOf(first + index + 1),
    }));
  };
  return [bodies, () => blocks.filter(isMovable), () => blocks.filter(isMovable).flatMap(linesIn)];
}

/** Neighbouring pieces from `offset` on, and then before it, that add up to `needed`. */
function runOf(
  pieces: readonly Span[],
  offset: number,
  needed: number,
  sizeOf: (span: Span) => number,
): { run: Span[]; size: number } {
  // With the headings between the pieces, which go too.
  const between = (start = 0, end = 0): number => sizeOf({ start, end });
  let first = Math.min(indexAfter(pieces, offset), pieces.length - 1);
  let last = first;
  let size = between(pieces[first]?.start, pieces[last]?.end);
  while (size < needed && last - first < pieces.length - 1) {
    if (last < pieces.length - 1) size += between(pieces[last]?.end, pieces[++last]?.end);
    else size += between(pieces[--first]?.start, pieces[first + 1]?.start);
  }
  return { run: pieces.slice(first, last + 1), size };
}

/** A heading goes too when all that is under it does. */
function withEmptiedHeadings(source: SourceText, run: readonly Span[]): Span[] {
  const { blocks, headings } = outlineOf(source);
  const movable = blocks.filter(isMovable);
  const whole = { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 };
  const emptied = headings.filter(({ start, end }) => {
    const [first, next] = [indexAfter(movable, start), indexAfter(movable, end)];
    const under = first < next ? [movable[first], movable[next - 1]] : [{ start, end }];
    return under.every((block) => block && contains(whole, block));
  });
  return [...run, ...emptied];
}

/** `needed` is in the unit of the file's limit, but in characters for a limit of lines. */
function excerptOf(subject: Subject, file: InputFile, needed: number): Excerpt | undefined {
  const { source, budget } = file;
  if (!source || !budget) return undefined;
  const unit = budget.limit.unit === 'lines' ? 'characters' : budget.limit.unit;
  const sizeOf = (span: Span): number => measure(textAt(source.text, span), unit);
  const whole = sizeOf({ start: 0, end: source.text.length });
  const from = omitted(file, 'limit')[0]?.start ?? source.text.length;
  const tolerated = needed + TOLERATED_EXCESS * Math.max(0, whole - needed);
  let run: Span[] = [];
  for (const pieces of granularities(source)) {
    const found = runOf(pieces(), from, needed, sizeOf);
    run = found.run;
    if (found.size <= tolerated) break;
  }
  const units = tidyUnits(source, withEmptiedHeadings(source, run), markerOf(subject.assembly));
  return units.length > 0 ? { file, source, units } : undefined;
}

/** A pointer names headings, and a character of those can take three bytes. */
const pointerRoom = ({ source, budget }: InputFile): number =>
  budget?.limit.unit === 'bytes' && budget.used > (source?.text.length ?? 0)
    ? 3 * POINTER_ROOM
    : POINTER_ROOM;

const charged = ({ spenders }: Pool, file: InputFile): number =>
  spenders.find(({ path }) => path === file.path)?.charged ?? 0;

/**
 * What to move out so that the file is sent whole: text from where it is cut, or for a file that is
 * dropped, from the end of the one that spent most.
 */
export function overflowOf(subject: Subject, file: InputFile): Excerpt | undefined {
  const { budget, cutBy } = file;
  if (!budget) return undefined;
  if (file.status !== 'dropped' || !cutBy) {
    const room = cutBy ? charged(cutBy, file) : budget.limit.value;
    const isInLines = budget.limit.unit === 'lines';
    const excess = isInLines ? totalLength(omitted(file, 'limit')) : budget.used - room;
    return excerptOf(subject, file, excess + pointerRoom(file));
  }
  const [largest] = cutBy.spenders.toSorted((a, b) => b.charged - a.charged);
  const spender = largest && fileAt(subject.assembly, largest.path);
  if (!spender?.budget || !largest) return undefined;
  const shortfall = cutBy.used - cutBy.limit.value + pointerRoom(spender);
  const alreadyCut = spender.budget.used - largest.charged;
  const freed = Math.min(shortfall, LARGEST_SACRIFICE * largest.charged);
  return excerptOf(subject, spender, alreadyCut + freed);
}
