import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compose } from '../../server/src/core';
import { applyFix, nameOf, pathOf } from '../support/workspace.mjs';
import { SEEDED } from './workspaces.mjs';

const NAMES = ['a', 'b', 'c'];
const text = fc.string({ maxLength: 12 });
const step = fc.record({
  action: fc.constantFrom('edit', 'edit', 'edit', 'rename', 'delete', 'leave'),
  cuts: fc.array(fc.tuple(fc.nat(4), fc.nat(4), text), { maxLength: 3 }),
});
const steps = fc.tuple(step, step, step, step);

function changesTo(files, chosen) {
  return [...new Set([...Object.keys(files), ...NAMES])].flatMap((name, index) => {
    const { action = 'leave', cuts } = chosen[index] ?? {};
    const source = name in files ? { text: files[name], isUtf8: true } : undefined;
    const path = pathOf(name);
    if (action === 'leave' || (!source && action !== 'edit')) return [];
    if (action === 'delete') return { path, source, edits: [], isDeleted: true };
    let at = 0;
    const forward = (by) => (at = Math.min(at + by, source?.text.length ?? 0));
    const edits = cuts.map(([gap, length, inserted]) => ({
      span: { start: forward(gap), end: forward(length) },
      text: inserted,
    }));
    if (action === 'edit') return { path, source, edits };
    return `${name}2` in files ? [] : { path: `${path}2`, renamedFrom: path, source, edits };
  });
}

test('two sets of changes as one leave what they leave in turn', () => {
  const property = fc.property(text, text, steps, steps, (a, b, firstSteps, thenSteps) => {
    const files = { a, b };
    const first = changesTo(files, firstSteps);
    const between = applyFix(files, { changes: first });
    const isFreed = ({ path }) => first.some(({ renamedFrom }) => renamedFrom === path);
    const then = changesTo(between, thenSteps).filter((change) => !isFreed(change));
    const changes = compose(first, then);
    expect(applyFix(files, { changes })).toEqual(applyFix(between, { changes: then }));
    for (const { path, renamedFrom = path, source } of changes) {
      expect(source?.text).toBe(files[nameOf(renamedFrom)]);
    }
    expect(new Set(changes.map(({ path }) => path)).size).toBe(changes.length);
  });
  fc.assert(property, { ...SEEDED, numRuns: 500 });
});

test('a destination stays ahead of the file that its text leaves', () => {
  const change = (name, before, end, inserted) => ({
    path: pathOf(name),
    source: before === undefined ? undefined : { text: before, isUtf8: true },
    edits: [{ span: { start: 0, end }, text: inserted }],
  });
  const first = [change('b', 'B', 0, '1'), change('a', '12', 1, '')];
  const then = [change('c', undefined, 0, '1B'), change('b', '1B', 2, '')];
  expect(compose(first, then).map(({ path }) => nameOf(path))).toEqual(['c', 'b', 'a']);
});
