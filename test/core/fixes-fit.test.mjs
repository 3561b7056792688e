import { expect, test } from 'vitest';
import { fittingAt, gateFix, refactoringsAt } from '../../server/src/core';
import { applyFix, fixesFor, inspectFiles, pathOf } from '../support/workspace.mjs';
import { hostWith, modelOf, ROOT } from '../support/workspace.mjs';
import { BOUNDARY, numbered, release, summarise, titled } from '../support/workspace.mjs';

const limited = (bootstrapMaxChars) => release('2026.9.6', { bootstrapMaxChars });
const section = (title, size, text = 'A fact. ') =>
  `## ${title}\n\n${text.repeat(size / text.length).trim()}\n\n`;
const RULE = 'Never guess. ';

const fit = (files, userConfig, code = 'truncated') =>
  titled(fixesFor(inspectFiles(files, userConfig), code), 'Fit to budget');

const MEMORY = 'MEMORY.md';
const ARCHIVE = 'memory/memory-archive.md';
const day = (n) => new Date(Date.UTC(2026, 0, n)).toISOString().slice(0, 10);
const log = (count, entry) => numbered(count, (n) => entry(day(n), n));
const dated = (date, n) => `## ${date}\n\nSaw gull ${n}.\n\n`;

/** The files after the fix, once it is seen to leave nothing cut or near its limit. */
function fitted(files, userConfig = limited(4000), code) {
  const fix = fit(files, userConfig, code);
  expect(fix.disabled).toBeUndefined();
  const after = applyFix(files, fix);
  expect(summarise(inspectFiles(after, userConfig)).join()).not.toMatch(
    /trunc|dropped|near-|over-|dead/,
  );
  return after;
}

test.for([
  ['bullets', numbered(300, (n) => `- Saw gull ${n}.\n`)],
  [
    'bullets under a heading',
    `# Memory\n\n## Notes\n\n${numbered(300, (n) => `- Saw gull ${n}.\n`)}`,
  ],
  ['bullets under one item', `- Birds\n${numbered(300, (n) => `  - Saw gull ${n}.\n`)}`],
  ['paragraphs', numbered(300, (n) => `On the quay we\nsaw gull ${n}.\n\n`)],
  ['lines', numbered(300, (n) => `We saw gull ${n}.\n`)],
  ['rows', `| Day | Seen |\n|---|---|\n${log(300, (date, n) => `| ${date} | gull ${n}. |\n`)}`],
  ['short sections', numbered(300, (n) => `## Bird ${n}\n\nSaw gull ${n}.\n\n`)],
  ['dated sections', `# Memory\n\n${log(300, dated)}`],
  ['dated sections, newest first', numbered(300, (n) => dated(day(301 - n), 301 - n))],
  [
    'dates with the day first',
    log(300, (date, n) => `- ${date.split('-').reverse().join('/')}: gull ${n}.\n`),
  ],
  [
    'Chinese, with CRLF and a mark',
    `\uFEFF${log(300, (date, n) => `- ${date} 看到 gull ${n}.\r\n`).trim()}`,
  ],
])('archives the oldest of %s, to just under 85%', ([, text]) => {
  const after = fitted({ [MEMORY]: text });
  const numbersIn = (each) => each.match(/(?<=gull )\d+(?=\.)/g).map(Number);
  const [kept, archived] = [numbersIn(after[MEMORY]), numbersIn(after[ARCHIVE])];
  expect(Object.keys(after)).toEqual([MEMORY, ARCHIVE]);
  expect(kept.length + archived.length).toBe(300);
  expect(Math.max(...archived)).toBeLessThan(Math.min(...kept));
  expect(after[MEMORY].length).toBeGreaterThan(3400 - 45);
  expect(after[MEMORY].split(ARCHIVE)).toHaveLength(2);
});

test('a second use adds to the archive, and updates the pointer', () => {
  const first = fitted({ [MEMORY]: `# Memory\n\n${log(184, dated)}` });
  const pointer =
    /^# Memory\n\nFor archived entries from 2026-01-01 to (\S+), read `memory\/memory-archive\.md`\.\n\n## /;
  const files = {
    ...first,
    [MEMORY]: first[MEMORY] + numbered(40, (n) => dated(day(184 + n), 184 + n)),
  };
  const second = fitted(files);
  expect(fit(files, limited(4000)).title).toMatch(
    /^Fit to budget: archive 4\d entries of MEMORY\.md, from 2026-03-\d+ to 2026-0\d-\d+$/,
  );
  expect(second[ARCHIVE].startsWith(first[ARCHIVE])).toBe(true);
  expect(Object.keys(second)).toEqual([MEMORY, ARCHIVE]);
  expect(second[ARCHIVE].match(/(?<=## )2026\S+/g).at(-1)).toBe(pointer.exec(second[MEMORY])[1]);
});

test("leaves alone a file of the archive's name that it did not make", () => {
  const after = fitted({ [MEMORY]: log(184, dated), [ARCHIVE]: 'Mine.' });
  expect(after[ARCHIVE]).toBe('Mine.');
  expect(after[MEMORY]).toContain('memory/memory-archive-2.md');
});

test('archived rows keep the head of their table, and the boundary line stays', () => {
  const head = '| Day | Seen |\n|---|---|\n';
  const after = fitted({
    [MEMORY]: `${BOUNDARY}\n${head}${log(300, (date) => `| ${date} | gull |\n`)}`,
  });
  expect(after[ARCHIVE]).toContain(`${head}| 2026-01-01 | gull |`);
  expect(after[MEMORY]).toMatch(new RegExp(`^${BOUNDARY}\n\nFor archived.*\n\n\\| Day`));
});

const SOUL = `# Soul\n\n${section('Boats', 400)}${section('Cranes', 1600)}${section('Docks', 800)}${section('Gulls', 400)}`;

test('the title and the pointer name the topics', () => {
  const files = { 'SOUL.md': SOUL };
  expect(fit(files, limited(2700)).title).toBe(
    'Fit to budget: archive 2 entries of SOUL.md, on Docks and Gulls',
  );
  expect(fitted(files, limited(2700))['SOUL.md']).toMatch(
    /^# Soul\n\nFor archived entries on Docks and Gulls, read `memory\/soul-archive\.md`\.\n\n## Boats/,
  );
});

test.for([
  section('Manner', 1200, RULE),
  section('Red lines', 1200),
  section('态度', 1200, '必须先问。'),
])('moves two plain sections sooner than one of rules', (rules) => {
  const files = { 'SOUL.md': rules + section('Boats', 600) + section('Docks', 600) };
  expect(fitted(files, limited(1800))['SOUL.md']).toContain(rules.trim());
});

test('takes rules only when nothing else is enough, says so, and is then not preferred', () => {
  const files = { [MEMORY]: numbered(100, (n) => `- Never feed gull ${n}.\n`) };
  const model = modelOf(hostWith(files), ROOT, limited(2000));
  const fixes = fixesFor(inspectFiles(files, limited(2000)), 'truncated');
  for (const beginning of ['Fit to budget', 'Move out']) {
    expect(gateFix(model, titled(fixes, beginning))).toMatchObject({
      title: expect.stringMatching(/with \d+ rules\)$/),
      grade: 'manual',
    });
  }
});

test('frees a shared limit in the file that has most to spare', () => {
  const files = { 'AGENTS.md': section('Manner', 1000, RULE), 'SOUL.md': SOUL, [MEMORY]: 'Hi.' };
  const after = fitted(files, release('2026.9.6', { bootstrapTotalMaxChars: 3700 }), 'dropped');
  expect(after).toMatchObject({ 'AGENTS.md': files['AGENTS.md'], [MEMORY]: 'Hi.' });
});

test("meets the user's own budget in tokens, and leaves an import where it works", () => {
  const userConfig = { harness: 'qoder', budgets: { total: { tokens: 800 } } };
  const files = {
    'AGENTS.md': SOUL.replace('## Cranes\n', '$&\nSee @./style.md now.\n'),
    'style.md': 'Brief.',
  };
  const after = fitted(files, userConfig, 'over-budget');
  expect(after['AGENTS.md']).toContain('## Cranes\n\nSee @./style.md now.');
  expect(after['docs/agents-archive.md']).toContain('## From AGENTS.md › Cranes\n\nA fact.');
});

test.for([
  [{ 'SOUL.md': 'A fact. '.repeat(200) }, /Nothing would be left/],
  [{ 'SOUL.md': SOUL, memory: 'x' }, /memory is not a folder/],
  [{ 'SOUL.md': Buffer.from(`${SOUL}caf\xe9`, 'latin1') }, /UTF-8/],
])('is disabled with the reason', ([files, reason]) => {
  expect(fit(files, limited(1000)).disabled).toMatch(reason);
});

test('the user can choose what stays', () => {
  const files = { 'SOUL.md': SOUL };
  const inspection = inspectFiles(files, limited(2700));
  const fitting = fittingAt(
    inspection,
    inspection.findings.find(({ code }) => code === 'truncated'),
  );
  const { entries, limits } = fitting.choices();
  expect(entries.map(({ label, stays }) => [label, stays])).toEqual([
    ['Boats', true],
    ['Cranes', true],
    ['Docks', false],
    ['Gulls', false],
  ]);
  expect(limits).toEqual([
    {
      used: applyFix(files, fitting.fix)['SOUL.md'].trim().length,
      limit: 2700,
      unit: 'characters',
    },
  ]);
  expect(applyFix(files, fitting.keeping([1, 3]))['SOUL.md'].match(/^## .*/gm)).toEqual([
    '## Cranes',
    '## Gulls',
  ]);
  expect(fitting.keeping([1, 2, 3]).title).toContain('still cut');
  expect(fitting.keeping([0, 1, 2, 3]).disabled).toBe('Nothing was chosen to leave.');
});

test('a cursor anywhere in a section offers to move that section', () => {
  const text = '# Soul\n\nBe kind.\n\n## Boats\n\nTwo.\n\n### Oars\n\nFour.\n\n## Ice\n\nThin.\n';
  const files = { 'SOUL.md': text };
  const moveAt = (word) => {
    const span = { start: text.indexOf(word), end: text.indexOf(word) };
    return refactoringsAt(inspectFiles(files), { path: pathOf('SOUL.md'), span })[0];
  };
  expect(moveAt('Two').title).toMatch(/^Move out of the prompt, the section "Boats" to memory/);
  expect(moveAt('Boats')).toEqual(moveAt('Two'));
  expect(applyFix(files, moveAt('Two'))['memory/boats.md']).toMatch(/## Boats.*Four\.\n$/s);
  expect(applyFix(files, moveAt('Four'))['memory/oars.md']).not.toContain('Two');
  expect(applyFix(files, moveAt('kind'))['SOUL.md']).toMatch(/^# Soul\n\nFor more.*\n\n## Boats/);
});
