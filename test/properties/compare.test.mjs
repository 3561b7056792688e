import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unifiedDiff } from '../../server/src/cli/diff-patch';
import { renderPrompt } from '../../server/src/core';
import { comparePrompts } from '../../server/src/core/features/compare/prompts';
import { inspectFiles, nameOf } from '../support/workspace.mjs';
import { userConfig, files, markdown, SEEDED } from './workspaces.mjs';

const OPPOSITES = { lost: 'gained', gained: 'lost', cut: 'restored', restored: 'cut' };
const changes = fc.record({ 'SOUL.md': markdown, 'MEMORY.md': markdown }, { requiredKeys: [] });

function holds(check) {
  const property = fc.property(files, changes, userConfig, (texts, changed, chosen) => {
    const sides = { before: texts, after: { ...texts, ...changed } };
    check(inspectFiles(sides.before, chosen), inspectFiles(sides.after, chosen), sides);
  });
  fc.assert(property, SEEDED);
}

test('the first difference is where the prompts part, and leads to a place in its file', () =>
  holds((before, after, sides) => {
    const texts = { before: renderPrompt(before, 'whole'), after: renderPrompt(after, 'whole') };
    const first = comparePrompts(before, after).firstDifference;
    if (!first) return expect(texts.before).toBe(texts.after);
    const { offset, source, side } = first;
    expect(texts.before.slice(0, offset)).toBe(texts.after.slice(0, offset));
    expect(texts.before.codePointAt(offset)).not.toBe(texts.after.codePointAt(offset));
    if (!source) return expect(first.author).toBe('harness');
    const lines = sides[side][nameOf(source.path)].split(/\r\n?|\n/);
    expect(source.column).toBeLessThanOrEqual(lines[source.line - 1].length + 2);
  }));

test('cached tokens are lost only when the stable text changes, and never more than all', () =>
  holds((before, after) => {
    const { wholeBlock, fromFirstChange } = comparePrompts(before, after).cache;
    expect(wholeBlock > 0).toBe(renderPrompt(before, 'stable') !== renderPrompt(after, 'stable'));
    expect(fromFirstChange).toBeGreaterThanOrEqual(0);
    expect(fromFirstChange).toBeLessThanOrEqual(wholeBlock);
  }));

test('swapping the sides turns each loss into a gain', () =>
  holds((before, after) => {
    const listed = (a, b, turn) =>
      comparePrompts(a, b).files.map(({ title, change }) => `${title} ${turn[change] ?? change}`);
    expect(listed(after, before, OPPOSITES).sort()).toEqual(listed(before, after, {}).sort());
  }));

test.each([undefined, -1])('the patch makes one text of the other, given %s ms', (timeout) => {
  const property = fc.property(markdown, markdown, markdown, (shared, a, b) => {
    const [before, after] = [a, b].map((own) => ({ label: 'x', text: shared + own + shared }));
    const patch = unifiedDiff(before, after, timeout);
    expect(applyPatch(before.text, patch, { autoConvertLineEndings: false })).toBe(after.text);
  });
  fc.assert(property, SEEDED);
});
