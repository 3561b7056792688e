import { expect, test } from 'vitest';
import { glob } from '../../server/src/core/base/files/glob';
import { matcherOf, matcherWith } from '../../server/src/core/base/files/matches';
import { hostWith, inspectFiles, ROOT } from '../support/workspace.mjs';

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

test.each(['./', '/'])('a scope that repeats %j without end is still reported', (unit) => {
  const rule = `---\napplyTo: "${unit.repeat(20_000)}a.ts"\n---\nBe exact.\n`;
  const { findings } = inspectFiles(
    { '.github/instructions/a.instructions.md': rule },
    { harness: 'copilot' },
  );
  expect(findings.map(({ code }) => code)).toContain('not-loaded');
});
