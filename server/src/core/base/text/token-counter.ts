import { once, memoizeText } from '../memoize';

/** Places where no token of either encoding can straddle: before a line with text, bar a `/`. */
function splitAtEdges(text: string): string[] {
  const edge = /\n(?!\/)(?=[^\P{White_Space}\r\n]*\P{White_Space})/gu;
  const chunks: string[] = [];
  let start = 0;
  for (; edge.test(text); start = edge.lastIndex) chunks.push(text.slice(start, edge.lastIndex));
  chunks.push(text.slice(start));
  return chunks;
}

/** The tokenizer's stack overflows on far longer runs. Each forced split may add one token. */
const MAX_CHUNK_LENGTH = 100_000;
const MAX_CACHED_CHUNKS = 50_000;

/** The tokenizer's time grows with the square of a run of letters, signs or white space. */
const MAX_RUN_LENGTH = 1000;
const runs = once(
  () =>
    new RegExp(
      [String.raw`[\p{L}\p{M}]`, String.raw`[^\s\p{L}\p{N}]`, String.raw`\s`, String.raw`\p{N}`]
        .map((kind) => `${kind}{1,${MAX_RUN_LENGTH}}`)
        .join('|'),
      'gu',
    ),
);

/** Ordinary text stays whole, and so its count exact. */
function* partsOf(chunk: string): Generator<string> {
  let start = 0;
  for (const { 0: run, index } of chunk.matchAll(runs())) {
    const end = index + run.length;
    if (run.length < MAX_RUN_LENGTH && end - start < MAX_CHUNK_LENGTH) continue;
    yield chunk.slice(start, end);
    start = end;
  }
  yield chunk.slice(start);
}

/** The same counts as `count`, but after an edit only the changed lines are counted again. */
export function sumOverChunks(count: CountTokens): CountTokens {
  const countChunk = memoizeText(MAX_CACHED_CHUNKS, count);
  return (text) => {
    let tokens = 0;
    for (const chunk of splitAtEdges(text)) {
      if (chunk.length <= MAX_RUN_LENGTH) tokens += countChunk(chunk);
      else for (const part of partsOf(chunk)) tokens += countChunk(part);
    }
    return tokens;
  };
}

export type CountTokens = (text: string) => number;
