import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isIgnoring, isPreferred, menuOf, menuTitleOf } from '../../server/src/core';
import { SEEDED } from './workspaces.mjs';

const BEGINNINGS = [
  'Move the whole file below the cache boundary',
  'Move out of the prompt',
  'Fit to budget',
  'Ignore this finding',
];
const words = fc.lorem({ maxCount: 14 });

const fix = fc
  .record({
    beginning: fc.constantFrom(...BEGINNINGS),
    clauses: fc.array(words, { maxLength: 3 }),
    warning: fc.option(words, { nil: undefined }),
    disabled: fc.option(words, { nil: undefined }),
    grade: fc.constantFrom('safe', 'unsafe', 'manual'),
  })
  .map(({ beginning, clauses, ...rest }) => ({
    ...rest,
    beginning,
    title: [beginning, ...clauses].join(', ') + (rest.warning ? ` (${rest.warning})` : ''),
    changes: [],
  }));

test('a title fits in 80 characters, and keeps its beginning and its warning', () =>
  fc.assert(
    fc.property(fix, (each) => {
      const title = menuTitleOf(each);
      expect([title.length <= 80, title.startsWith(each.beginning)]).toEqual([true, true]);
      if (each.warning) expect(title).toContain(`(${each.warning.slice(0, 30)}`);
    }),
    SEEDED,
  ));

test('a title that raises two limits gives up the second whole', () => {
  const warning = 'OpenClaw may not read that config';
  const title = `Raise bootstrapMaxChars to 30,000 and bootstrapTotalMaxChars to 90,000 (${warning})`;
  expect(menuTitleOf({ title, warning })).toBe(`Raise bootstrapMaxChars to 30,000 (${warning})`);
});

test('a menu has three fixes and one Ignore at most, all distinct, and those that work first', () =>
  fc.assert(
    fc.property(fc.array(fix), (all) => {
      const menu = menuOf(all.map((each) => ({ fix: each }))).map((offer) => offer.fix);
      const fixes = menu.filter((each) => !isIgnoring(each));
      expect([fixes.length <= 3, menu.length - fixes.length <= 1]).toEqual([true, true]);
      expect(new Set(menu.map(menuTitleOf)).size).toBe(menu.length);
      const first = all.find((each) => !isIgnoring(each) && !each.disabled);
      if (first) expect(fixes[0].disabled).toBeUndefined();
      if (first && isPreferred(first)) expect(fixes[0]).toBe(first);
    }),
    SEEDED,
  ));
