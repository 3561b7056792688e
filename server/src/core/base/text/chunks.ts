import type { Span } from './spans';

const BEFORE_HEADING = /\n(?=#{1,6}[ \t])/g;

/** The text, split before each line that looks like a heading. A keystroke changes one chunk. */
export function chunksOf(text: string, start = 0): Span[] {
  const chunks: Span[] = [];
  BEFORE_HEADING.lastIndex = start;
  while (BEFORE_HEADING.test(text)) {
    chunks.push({ start, end: BEFORE_HEADING.lastIndex });
    start = BEFORE_HEADING.lastIndex;
  }
  return [...chunks, { start, end: text.length }];
}

/**
 * For work on one text at a time, in pieces. Each round reuses what the round before computed, and
 * forgets the rest. Results must not hold slices of the text, which would keep all of it alive.
 */
export function generationalCache<Value>(
  compute: (text: string) => Value,
): () => (text: string) => Value {
  let latest = new Map<string, Value>();
  return () => {
    const [earlier, generation] = [latest, new Map<string, Value>()];
    latest = generation;
    return (text) => {
      const value = earlier.get(text) ?? generation.get(text) ?? compute(text);
      generation.set(text, value);
      return value;
    };
  };
}
