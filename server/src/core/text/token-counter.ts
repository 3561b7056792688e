import type { CountTokens } from '../host';
import { rememberText } from './remember';

/** Places where no token of either encoding can straddle: before a line with text, bar a `/`. */
const CHUNK_EDGE = /(?<=\n)(?!\/)(?=[^\P{White_Space}\r\n]*\P{White_Space})/u;

/** The tokenizer's stack overflows on far longer runs. Each forced split may add one token. */
const LONGEST_CHUNK = 100_000;
const CHUNKS_REMEMBERED = 50_000;

/** The same counts as `count`, but after an edit only the changed lines are counted again. */
export function incrementalCounter(count: CountTokens): CountTokens {
  const countChunk = rememberText(CHUNKS_REMEMBERED, count);
  return (text) => {
    let tokens = 0;
    for (const chunk of text.split(CHUNK_EDGE)) {
      for (let start = 0; start < chunk.length; start += LONGEST_CHUNK) {
        tokens += countChunk(chunk.slice(start, start + LONGEST_CHUNK));
      }
    }
    return tokens;
  };
}
