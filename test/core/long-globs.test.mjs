import { expect, test } from 'vitest';
import { glob } from '../../server/src/core/base/files/glob';
import { matcherOf, matcherWith } from '../../server/src/core/base/files/matches';
import { hostWith, ROOT } from '../support/workspace.mjs';

test.each(['?', 'a.b *', '*/', '{a,b}'])('a very long glob of %j matches nothing', (unit) => {
  const pattern = unit.repeat(60_000 / unit.length);
  expect(matcherOf(pattern)('a.ts')).toBe(false);
  expect(matcherWith({ nocase: true })(pattern)('a.ts')).toBe(false);
  expect(glob(hostWith({ 'a.ts': '' }), ROOT, pattern).paths).toEqual([]);
});

test('a long list of choices still matches', () => {
  const names = Array.from({ length: 300 }, (_, index) => `name${index}`);
  expect(matcherOf(`{${names.join()}}/**`)('name299/a.ts')).toBe(true);
});
