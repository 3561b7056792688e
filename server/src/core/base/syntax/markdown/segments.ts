import { parseBlocks, type Block } from './blocks';
import type { Span } from '../../text/spans';
import { inSegments, skimClosure, type Closure } from './incremental';

/** The text under a heading, up to the next. It parses the same alone as in the whole file. */
export interface Segment extends Span {
  /** Nearly always one, or none at the top of a file. */
  readonly headings: readonly Block[];
  /** Headings included. A segment that could be skimmed is parsed only when these are asked for. */
  readonly blocks: () => Block[];
}

/** Offsets are from the start of the segment, so that this outlasts an edit above it. */
interface Skimmed extends Closure {
  readonly headings: readonly Block[];
  blocks?: readonly Block[];
}

/** With no closing "#", and no "|" that could make it the header of a table. */
const PLAIN_HEADING = /^(#{1,6})[ \t]+([^\s|\0#](?:[^|\0\r\n]*[^\s|\0#])?)[ \t]*\r?\n/;

function skim(text: string): Skimmed {
  const [line = '', marks = '', title = ''] = PLAIN_HEADING.exec(text) ?? [];
  const closure = line || !text.startsWith('#') ? skimClosure(text) : undefined;
  if (!closure) {
    const { blocks, isClosed } = parseBlocks(text);
    return { headings: blocks.filter(({ heading }) => heading), isClosed, blocks };
  }
  const heading = { title: structuredClone(title), level: marks.length };
  const block: Block = { kind: 'heading', start: 0, end: line.length, children: [], heading };
  return { headings: line ? [block] : [], ...closure };
}

const skimSegments = inSegments(skim);

const shifted = (blocks: readonly Block[], by: number): Block[] =>
  blocks.map(({ kind, start, end, children, heading }) => ({
    kind,
    start: start + by,
    end: end + by,
    children: children.length > 0 ? shifted(children, by) : children,
    heading,
  }));

/** From that offset on. */
export const segmentsIn = (text: string, from: number): Segment[] =>
  skimSegments(text, from).map(({ start, end, content }) => ({
    start,
    end,
    headings: shifted(content.headings, start),
    blocks: () => shifted((content.blocks ??= parseBlocks(text.slice(start, end)).blocks), start),
  }));
