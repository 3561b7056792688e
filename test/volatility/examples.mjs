import { readFileSync } from 'node:fs';

/** Model-labelled snippets, each with its `text` and `label`. */
export const examples = readFileSync(new URL('examples.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

export const exampleTexts = examples.map(({ text }) => text);
