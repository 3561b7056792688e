import { expect, test } from 'vitest';
import { examples } from './examples.mjs';
import { certainIn, find } from './find.mjs';

// The rules were written with the model-labelled snippets in view, so the scores guard against
// regressions and say nothing of unseen text.
const isVolatile = ({ label }) => label === 'volatile';
const isFlagged = ({ text }) => find(text).length > 0;
const shareOf = (list, holds) => list.filter(holds).length / list.length;

test('every warning is right', () => {
  const warned = examples.filter(({ text }) => certainIn(text).length > 0);
  expect(shareOf(warned, isVolatile)).toBe(1);
});

test('precision, at any severity', () => {
  expect(shareOf(examples.filter(isFlagged), isVolatile)).toBeGreaterThanOrEqual(0.97);
});

test('recall, at any severity', () => {
  expect(shareOf(examples.filter(isVolatile), isFlagged)).toBeGreaterThanOrEqual(0.7);
});
