import { parseBlocks, type Block } from './blocks';
import { chunksOf, inRounds } from './chunks';
import { splitOffFences } from './fences';
import type { Span } from './spans';

/** The text under a heading, up to the next. It parses the same alone as in the whole file. */
export interface Passage extends Span {
  /** Nearly always one, or none at the top of a file. */
  readonly headings: readonly Block[];
  /** It holds no front matter, no HTML but comments of one line, and fences only at the margin. */
  readonly isPlain: boolean;
  /** Headings included. A plain passage is parsed only when these are asked for. */
  readonly blocks: () => Block[];
}

/** Offsets are from the start of the passage, so that this outlasts an edit above it. */
interface Skimmed {
  readonly headings: readonly Block[];
  readonly isPlain: boolean;
  readonly isClosed: boolean;
  blocks?: readonly Block[];
}

/** With no closing "#", and no "|" that could make it the header of a table. */
const PLAIN_HEADING = /^(#{1,6})[ \t]+([^\s|\0#](?:[^|\0\r\n]*[^\s|\0#])?)[ \t]*\r?\n/;
/** A line that may be another heading, or open a block that hides the next one. */
const NEEDS_PARSER = /^ {0,3}(?:#|<(?!!--.*-->)|```|~~~)/m;

function skim(text: string): Skimmed {
  const [line = '', marks = '', title = ''] = PLAIN_HEADING.exec(text) ?? [];
  const { fences, rest } = splitOffFences(text.slice(line.length));
  if (NEEDS_PARSER.test(rest)) {
    const { blocks, isClosed } = parseBlocks(text);
    return { headings: blocks.filter(({ heading }) => heading), isPlain: false, isClosed, blocks };
  }
  const heading = { title: structuredClone(title), level: marks.length };
  const block: Block = { kind: 'heading', start: 0, end: line.length, children: [], heading };
  const isClosed = fences.every((fence) => fence.isClosed);
  return { headings: line ? [block] : [], isPlain: true, isClosed };
}

const nextRound = inRounds(skim);

const shifted = (blocks: readonly Block[], by: number): Block[] =>
  blocks.map(({ kind, start, end, children, heading }) => ({
    kind,
    start: start + by,
    end: end + by,
    children: children.length > 0 ? shifted(children, by) : children,
    heading,
  }));

const passageAt = (text: string, start: number, end: number, skimmed: Skimmed): Passage => ({
  start,
  end,
  headings: shifted(skimmed.headings, start),
  isPlain: skimmed.isPlain,
  blocks: () => shifted((skimmed.blocks ??= parseBlocks(text.slice(start, end)).blocks), start),
});

/** From that offset on. After an edit, only the passage that it is in is read again. */
export function passagesIn(text: string, from: number): Passage[] {
  const read = nextRound();
  const chunks = chunksOf(text, from);
  const passages: Passage[] = [];
  // Doubling keeps a long fence that is full of comment lines from costing its square.
  for (let first = 0, count = 1; first < chunks.length;) {
    const start = chunks[first]?.start ?? from;
    const end = chunks[first + count]?.start ?? text.length;
    const skimmed = read(text.slice(start, end));
    if (skimmed.isClosed || end === text.length) {
      passages.push(passageAt(text, start, end, skimmed));
      [first, count] = [first + count, 1];
    } else count *= 2;
  }
  return passages;
}
