import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partsOf } from '../../server/src/core/analysis/history/parts';
import { adviceFor, withCommits } from '../support/history.mjs';
import { lifeOf } from '../support/lives.mjs';
import { applyFix, release } from '../support/workspace.mjs';
import { userConfig, files, SEEDED } from './workspaces.mjs';

const linesIn = (texts) =>
  Object.values(texts).flatMap((text) => text.split('\n').filter((line) => line.trim()));

test('the parts of a file hold all its text, once and in order', () => {
  const property = fc.property(files, (texts) => {
    for (const text of Object.values(texts).filter((each) => typeof each === 'string')) {
      const joined = partsOf({ text, isUtf8: true }).map(({ start, end }) =>
        text.slice(start, end),
      );
      expect(joined.join('').trim()).toBe(text.trim());
    }
  });
  fc.assert(property, SEEDED);
});

test('in any history, a section misses only in its own changes, and only when the cache is spoilt', async () => {
  const revisions = fc.array(files, { minLength: 2, maxLength: 5 });
  const property = fc.asyncProperty(revisions, userConfig, async (texts, chosen) => {
    const { versions, sectionHistories } = (await withCommits(texts, chosen)).history;
    for (const { changes, misses } of sectionHistories) {
      expect(changes).toEqual(expect.arrayContaining([...misses]));
      for (const at of misses)
        expect(versions[at].stableHash).not.toBe(versions[at - 1].stableHash);
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 40 });
});

test.each([1, 2, 3, 4, 5, 6])(
  'life %i: a plan pays, loses no line, and leaves no second one',
  async (seed) => {
    const chosen = release(seed % 2 ? '2026.9.6' : '2026.7.35');
    const revisions = lifeOf(seed, 30, 4);
    const advice = await adviceFor(revisions, chosen);
    const { before, after } = advice.report.plan;
    expect(after.kept).toBeGreaterThan(before.kept);
    expect(after.tokens.wholeBlock).toBeLessThan(before.tokens.wholeBlock);

    const today = applyFix(revisions.at(-1), advice);
    expect(linesIn(today)).toEqual(expect.arrayContaining(linesIn(revisions.at(-1))));
    expect((await adviceFor(revisions, chosen, { today })).report.plan.moves).toEqual([]);
  },
);
