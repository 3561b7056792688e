import { expect, test } from 'vitest';
import { movesFor } from '../../server/src/core';
import { applyFix, fixesFor, inspectFiles, pathOf } from '../support/workspace.mjs';
import { release, summarise, titled } from '../support/workspace.mjs';

const limited = (bootstrapMaxChars) => release('2026.9.6', { bootstrapMaxChars });
const section = (title, size, text = 'A fact. ') =>
  `## ${title}\n\n${text.repeat(size / text.length).trim()}\n\n`;
const RULE = 'Never guess. ';

const fit = (files, choices, code = 'truncated') =>
  titled(fixesFor(inspectFiles(files, choices), code), 'Fit to budget');

/** The new files, once the fix is seen to leave no error or warning. */
function movedOut(files, choices, code) {
  const after = applyFix(files, fit(files, choices, code));
  const left = summarise(inspectFiles(after, choices));
  expect(left.filter((line) => /error|warning/.test(line))).toEqual([]);
  return Object.keys(after).filter((name) => !(name in files));
}

const SOUL = `# Soul\n\n${section('Boats', 400)}${section('Cranes', 1600)}${section('Docks', 800)}${section('Gulls', 400)}`;

test.for([
  [2700, ['docks']],
  [2000, ['cranes']],
  [1500, ['boats', 'cranes']],
  [1100, ['cranes', 'docks']],
])('at a limit of %i moves the fewest sections, and of those the smallest', ([limit, names]) => {
  const moved = movedOut({ 'SOUL.md': SOUL }, limited(limit));
  expect(moved).toEqual(names.map((name) => `memory/${name}.md`));
});

test('names what moves, and leaves a pointer for each', () => {
  const files = { 'SOUL.md': SOUL.replaceAll('\n', '\r\n') };
  const fix = fit(files, limited(1100));
  expect(fix.title).toBe(
    'Fit to budget: move "Cranes" and "Docks" out of SOUL.md (nothing is cut)',
  );
  expect(applyFix(files, fix)['SOUL.md']).toContain(
    'For more on Cranes, read `memory/cranes.md`.\r\n\r\nFor more on Docks, read `memory/docks.md`.\r\n\r\n## Gulls',
  );
});

test.for([
  section('Manner', 1500, RULE),
  section('Red lines', 1500),
  section('态度', 1500, '必须先问。'),
])('moves two plain sections sooner than one of rules', (rules) => {
  const files = { 'SOUL.md': rules + section('Boats', 600) + section('Docks', 600) };
  expect(movedOut(files, limited(1800))).toEqual(['memory/boats.md', 'memory/docks.md']);
});

test('takes rules only when nothing else is enough, and says so', () => {
  const files = { 'SOUL.md': section('Manner', 1500, RULE) + section('Boats', 200) };
  expect(fit(files, limited(1000)).title).toMatch(/move "Manner" out of SOUL\.md \(takes 1 rule/);
});

test('gives sections of one name a file each', () => {
  const files = { 'SOUL.md': section('Log 1', 800) + section('Log 2', 800) };
  expect(movedOut(files, limited(300))).toEqual(['memory/log.md', 'memory/log-2.md']);
});

test('frees a shared limit in whichever file needs the fewest', () => {
  const files = { 'AGENTS.md': section('Manner', 1000, RULE), 'SOUL.md': SOUL, 'MEMORY.md': 'Hi.' };
  const choices = release('2026.9.6', { bootstrapTotalMaxChars: 3300 });
  expect(movedOut(files, choices, 'dropped')).toEqual(['memory/cranes.md']);
});

test("meets the user's own budget in tokens, in any harness that has a place for the text", () => {
  const choices = { harness: 'qoder', budgets: { total: { tokens: 800 } } };
  expect(movedOut({ 'AGENTS.md': SOUL }, choices, 'over-budget')).toEqual(['docs/cranes.md']);
});

test('is disabled for a file without sections', () => {
  expect(fit({ 'SOUL.md': 'A fact. '.repeat(200) }, limited(500)).disabled).toMatch(/sections/);
});

test('a cursor anywhere in a section offers to move that section', () => {
  const text = '# Soul\n\nBe kind.\n\n## Boats\n\nTwo.\n\n### Oars\n\nFour.\n\n## Ice\n\nThin.\n';
  const files = { 'SOUL.md': text };
  const moveAt = (word) => {
    const span = { start: text.indexOf(word), end: text.indexOf(word) };
    return movesFor(inspectFiles(files), { path: pathOf('SOUL.md'), span })[0];
  };
  expect(moveAt('Two').title).toMatch(/^Move out of the prompt, the section "Boats" to memory/);
  expect(moveAt('Boats')).toEqual(moveAt('Two'));
  expect(applyFix(files, moveAt('Two'))['memory/boats.md']).toMatch(/## Boats.*Four\.\n$/s);
  expect(applyFix(files, moveAt('Four'))['memory/oars.md']).not.toContain('Two');
  expect(applyFix(files, moveAt('kind'))['SOUL.md']).toMatch(/^# Soul\n\nFor more.*\n\n## Boats/);
});
