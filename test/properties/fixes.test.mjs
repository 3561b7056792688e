import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixesAt, refactoringsAt, renderPrompt, reportOf } from '../../server/src/core';
import { applyFix, BOUNDARY, inspectFiles, pathOf } from '../support/workspace.mjs';
import { userConfig, files, SEEDED } from './workspaces.mjs';

const selection = fc.record({
  name: fc.constantFrom('SOUL.md', 'MEMORY.md'),
  from: fc.nat(600),
  length: fc.nat(200),
});

/** Checks each working fix whose title starts so, and that there were enough of them to tell. */
function forEachFix(beginning, check) {
  let checked = 0;
  const property = fc.property(
    files,
    userConfig,
    selection,
    (texts, chosen, { name, from, length }) => {
      const before = inspectFiles(texts, chosen);
      const end = Math.min(from + length, texts[name]?.length ?? 0);
      const fixes = [
        ...before.findings.slice(0, 3).flatMap((finding) => fixesAt(before, finding)),
        ...refactoringsAt(before, {
          path: pathOf(name),
          span: { start: Math.min(from, end), end },
        }),
      ];
      for (const fix of fixes.filter(
        ({ title, disabled }) => title.startsWith(beginning) && !disabled,
      )) {
        checked++;
        check({
          fix,
          texts,
          before,
          after: applyFix(texts, fix),
          inspect: (some) => inspectFiles(some, chosen),
        });
      }
    },
  );
  fc.assert(property, SEEDED);
  expect(checked).toBeGreaterThan(20);
}

const linesOf = (texts) =>
  Object.values(texts)
    .flatMap((text) => text.split(/[\r\n]+/))
    .map((line) => line.trim())
    .filter((line) => line && line !== BOUNDARY);

test('a move loses no line, and mixes no line ends', () => {
  forEachFix('Move', ({ texts, after }) => {
    const left = linesOf(after);
    for (const line of linesOf(texts)) {
      expect(left).toContain(line);
      left.splice(left.indexOf(line), 1);
    }
    for (const [name, text] of Object.entries(texts)) {
      if (text.includes('\r\n')) expect(after[name]).not.toMatch(/(?<!\r)\n/);
    }
  });
});

test('after a move below the boundary, rewriting the text leaves the cached part alone', () => {
  forEachFix('Move below', ({ after, inspect }) => {
    const rewritten = { ...after, 'MEMORY.md': `${after['MEMORY.md'].trimEnd()} again` };
    expect(renderPrompt(inspect(rewritten), 'stable')).toBe(renderPrompt(inspect(after), 'stable'));
  });
});

test('after a budget fix, less is cut', () => {
  const cutIn = (inspection) =>
    reportOf(inspection)
      .sections.filter(({ status }) => status === 'truncated' || status === 'dropped')
      .flatMap(({ lost }) => lost)
      .reduce((sum, { start, end }) => sum + end - start, 0);
  forEachFix('Move out of the prompt: ', ({ before, after, inspect }) => {
    expect(cutIn(inspect(after))).toBeLessThan(cutIn(before));
  });
});
