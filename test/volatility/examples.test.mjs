import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { find } from './find.mjs';

// The rules were written with these model-labelled snippets in view, so the scores guard against
// regressions and say nothing of unseen text.
const examples = readFileSync(new URL('examples.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const isVolatile = ({ label }) => label === 'volatile';
const isFlagged = ({ text }) => find(text).length > 0;
const shareOf = (list, holds) => list.filter(holds).length / list.length;

test('precision', () => {
  expect(shareOf(examples.filter(isFlagged), isVolatile)).toBeGreaterThanOrEqual(0.97);
});

test('recall', () => {
  expect(shareOf(examples.filter(isVolatile), isFlagged)).toBeGreaterThanOrEqual(0.9);
});
