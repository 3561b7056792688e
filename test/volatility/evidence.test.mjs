// Severity follows evidence: the form of a line, and what the edits of its file did to it.
import { describe, expect, test } from 'vitest';
import { dateOf, prose, times, withCommits } from '../support/history.mjs';
import {
  fixFiles,
  fixesFor,
  inspectFiles,
  release,
  STAMP,
  summarise,
  titled,
} from '../support/workspace.mjs';

const LATEST = release('2026.9.6');
const WARNING = ['MEMORY.md volatile-in-stable warning'];
const HINT = ['MEMORY.md volatile-in-stable hint'];

const memory = (text) => ({ 'MEMORY.md': `# Memory\n\n${prose(30, 'boats')}\n${text}\n` });
/** Edit `n` of the file changes a section of its own, and leaves `text` in it. */
const edited = (text, n) => memory(`## Notes\n\n${'Tea. '.repeat(n + 1)}\n\n## Shed\n\n${text}`);
const volatileIn = async (revisions, today) =>
  summarise(await withCommits(revisions, LATEST, { today })).filter((one) => /volatile/.test(one));

describe('a hint', () => {
  const files = memory('Unread mails: 4');

  test('fades nothing, and no setting makes it fail a build', () => {
    const { findings } = inspectFiles(files, {
      ...LATEST,
      rules: { 'volatile-in-stable': 'error' },
    });
    expect(findings.map(({ severity, faded }) => [severity, faded])).toEqual([['hint', undefined]]);
  });

  test('has the move as a quick fix, which is never made unattended', () => {
    const fixes = fixesFor(inspectFiles(files, LATEST), 'volatile-in-stable');
    expect(titled(fixes, 'Move below the cache boundary').changes).not.toEqual([]);
    expect(fixFiles(files, LATEST).after).toEqual(files);
  });
});

describe('text that is rewritten', () => {
  test.each([
    ['a stamp', (n) => `*Last updated: ${dateOf(n)}*`],
    ['a dated heading', (n) => `## Kiln (updated ${dateOf(n)})\n\nRuns hot.`],
    ['a dated sentence', (n) => `- The relay works as of ${dateOf(n)}`],
    ['a number', (n) => `Jars of jam: ${n}`],
    ['a status line', (n) => `Current task: ${'very '.repeat(n)}long`],
    ['a status section', (n) => `## Current task\n\nA ${'very '.repeat(n)}long one.`],
  ])('is one warning: %s', async (_, textAt) => {
    const today = await withCommits(
      times(8, (n) => memory(textAt(n))),
      LATEST,
    );
    expect(summarise(today)).toEqual(WARNING);
    expect(today.findings[0].message).toContain('rewritten in 7 of the last 7 edits of this file');
  });

  test('is told from a line like it that stays', async () => {
    const text = (n) => `## Kiln\n\nJars: 3\n\n## Shed\n\nJars: ${n + 10}`;
    const today = await withCommits(
      times(5, (n) => memory(text(n))),
      LATEST,
    );
    const flagged = today.findings.map(({ span }) =>
      memory(text(4))['MEMORY.md'].slice(span.start, span.end),
    );
    expect(flagged).toEqual(['Jars: 14']);
  });

  test('is not a date that was corrected, nor the entries of a rolling log', async () => {
    expect(await volatileIn(times(3, (n) => memory(`Deadline: ${dateOf(n)}`)))).toEqual([]);
    const rolling = (n) =>
      times(3, (day) => `## Notes of ${dateOf(n + day)}\n\nFine.\n`).join('\n');
    expect(await volatileIn(times(20, (n) => memory(rolling(n))))).toEqual([]);
  });
});

test('a log is a hint until the history shows it growing, and then only that is said', async () => {
  const log = (n) =>
    memory(`## Log\n\n${times(n + 2, (day) => `- ${dateOf(day)} fed\n`).join('')}`);
  expect(summarise(inspectFiles(log(8), LATEST))).toEqual(HINT);
  expect(summarise(await withCommits(times(8, log), LATEST))).toEqual([
    'MEMORY.md frequently-edited information',
  ]);
});

const kept = (count, text = STAMP) => times(count, (n) => edited(text, n));
const elsewhere = times(30, (n) => ({ ...edited(STAMP, 0), 'USER.md': `Mood ${n}.` }));
const daily = (count) =>
  times(count, (n) => edited(`Last updated: ${dateOf(Math.floor(n / 10))}`, n));

test.each([
  ['many edits of its file', kept(9), undefined, []],
  [
    'the same, with CRLF since',
    kept(9),
    { 'MEMORY.md': edited(STAMP, 8)['MEMORY.md'].replaceAll('\n', '\r\n') },
    [],
  ],
  ['a few edits', kept(8), undefined, WARNING],
  ['edits of other files', elsewhere, undefined, WARNING],
  ['many edits in each day', daily(40), undefined, WARNING],
  ['a recent rewrite', [...kept(20, 'Last updated: 2026-01-01'), ...kept(2)], undefined, WARNING],
  [
    'rewrites long ago',
    [...times(4, (n) => edited(`${STAMP}:0${n}`, n)), ...kept(12)],
    undefined,
    [],
  ],
  ['a rewrite not yet committed', kept(20), edited(`${STAMP}:59`, 19), WARNING],
  ['a placeholder', kept(20, 'Today is {{date}}.'), undefined, WARNING],
  ['a hint', kept(9, '## Current task\n\nWeeding.'), undefined, []],
])('whether history silences a guess: %s', async (_, revisions, today, expected) => {
  expect(await volatileIn(revisions, today)).toEqual(expected);
});
