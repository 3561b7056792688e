import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HARNESSES, pictureOf, reportOf } from '../../server/src/core';
import { tokensOf } from '../../server/src/core/analysis/tokens';
import { inspectFiles } from '../support/workspace.mjs';
import { userConfig, files, SEEDED } from './workspaces.mjs';

const total = (items, figure) => items.reduce((sum, item) => sum + figure(item), 0);

const anyHarness = fc.oneof(
  userConfig,
  fc.constantFrom(...HARNESSES).map(({ id }) => ({ harness: id })),
);

const holds = (check) =>
  fc.assert(
    fc.property(files, anyHarness, (texts, chosen) => {
      const inspection = inspectFiles({ ...texts, 'LLXPRT.md': texts['SOUL.md'] }, chosen);
      check(
        pictureOf(inspection, (location) => location),
        inspection,
      );
    }),
    { ...SEEDED, numRuns: 120 },
  );

test("the bar's slices leave only wrappers of their zone, and the user's add up to their total", () =>
  holds(({ bar: { zones } }, inspection) => {
    const tokens = tokensOf(inspection);
    for (const { zone, slices } of zones)
      expect(total(slices, (slice) => slice.tokens)).toBeLessThanOrEqual(tokens[zone]);
    const slices = zones.flatMap((zone) => zone.slices);
    expect(total(slices, (slice) => (slice.isOwn ? slice.tokens : 0))).toBe(tokens.own);
  }));

test("a gauge's parts cover its file, and lose what the report says is lost", () =>
  holds((picture, inspection) => {
    const { sections } = reportOf(inspection);
    for (const { key, parts, state } of picture.files.items) {
      const { text } = inspection.assembly.files.find(({ path }) => path === key).source;
      const covered = parts.map(({ place: { span } }) => text.slice(span.start, span.end)).join('');
      expect(covered.trim()).toBe(text.trim());
      if (state === 'fits') expect(parts.map(({ kind }) => kind)).not.toContain('lost');
      if (state !== 'cut') continue;
      const lost = sections.filter(({ path }) => path === key).flatMap((each) => each.lost);
      expect(total(parts, ({ kind, size }) => (/lost|filtered/.test(kind) ? size : 0))).toBe(
        total(lost, ({ start, end }) => end - start),
      );
    }
  }));

test("a pool's parts add up, nothing overruns its track, and no figure is missing", () =>
  holds((picture) => {
    for (const { parts, used } of picture.pools)
      expect(total(parts, ({ size }) => size)).toBe(used);
    for (const { used, scale, limit } of [...picture.files.items, ...picture.pools])
      expect(Math.max(1, used, limit?.value ?? 0)).toBeLessThanOrEqual(scale);
    expect(JSON.stringify(picture)).not.toMatch(/NaN|undefined|Infinity|:null/);
  }));
