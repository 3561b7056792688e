import { expect, test } from 'vitest';
import { examples } from './examples.mjs';
import { find } from './find.mjs';

// The rules were written with the model-labelled snippets in view, so the scores guard against
// regressions and say nothing of unseen text.
const isVolatile = ({ label }) => label === 'volatile';
const isFlagged = ({ text }) => find(text).length > 0;
const shareOf = (list, holds) => list.filter(holds).length / list.length;

test('precision', () => {
  expect(shareOf(examples.filter(isFlagged), isVolatile)).toBeGreaterThanOrEqual(0.97);
});

test('recall', () => {
  expect(shareOf(examples.filter(isVolatile), isFlagged)).toBeGreaterThanOrEqual(0.9);
});
