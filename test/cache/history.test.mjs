import { describe, expect, test } from 'vitest';
import { detailsAt, fixesAt, hoverAt, pictureOf } from '../../server/src/core';
import { recordOf } from '../../server/src/core/analysis/cache/report';
import { dateOf, prose, times, withCommits } from '../support/history.mjs';
import { BOUNDARY, pathOf, release, summarise, treeFor } from '../support/workspace.mjs';

const LATEST = release('2026.9.6');
const SOUL = `# Soul\n\n## Voice\n\n${prose(10, 'voice')}`;
const memory = (text) => ({ 'SOUL.md': SOUL, 'MEMORY.md': `# Memory\n\n${text}` });
const people = `## People\n\n${prose(10, 'people')}\n`;
const word = (n) => `w${n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`;

async function sectionsOf(revisions, userConfig = LATEST) {
  const today = await withCommits(revisions, userConfig);
  return recordOf(today, today.history).sections.map(
    ({ file, title, changes, misses, isLog }) =>
      `${file} › ${title}: ${misses} of ${changes}${isLog ? ', log' : ''}`,
  );
}

describe('a section is followed', () => {
  test('through a heading that is dated anew, with all under it', async () => {
    const revisions = times(6, (n) =>
      memory(`${people}## Status (${dateOf(n)})\n\n### Yard\n\nNow ${word(n)}.\n`),
    );
    expect(await sectionsOf(revisions)).toEqual(['MEMORY.md › Status (2026-01-06): 5 of 5']);
  });

  test('through a move to another file, and a new title', async () => {
    const work = (title, n) => `## ${title}\n\n${prose(4, 'work')}Doing ${word(n)}.\n`;
    const revisions = times(9, (n) => ({
      'SOUL.md': `${SOUL}\n${n < 3 ? work('Work', n) : ''}`,
      'MEMORY.md': `# Memory\n\n${people}${n < 3 ? '' : work(n < 6 ? 'Work' : 'In hand', n)}`,
    }));
    expect(await sectionsOf(revisions)).toEqual(['MEMORY.md › In hand: 8 of 8']);
  });

  test('when its neighbours change places, with no blame', async () => {
    const parts = [people, `## Boats\n\n${prose(3, 'boats')}\n`];
    const revisions = times(4, (n) => memory((n % 2 ? parts : parts.toReversed()).join('')));
    const today = await withCommits(revisions, LATEST);
    expect(recordOf(today, today.history)).toMatchObject({ history: { misses: 3 }, sections: [] });
  });
});

describe('appended entries are one log', () => {
  const log = (count, entry, kept = Infinity) =>
    times(count, (n) =>
      times(n + 1, entry)
        .slice(-kept)
        .join(''),
    );
  test.each([
    ['dated headings', log(7, (n) => `## ${dateOf(n)}\n\n${word(n)}\n\n`), 'Dated entries'],
    ['that roll over', log(7, (n) => `## ${dateOf(n)} ${word(n)}\n\nx\n\n`, 3), 'Dated entries'],
    ['in Chinese', log(7, (n) => `## 2026年3月${n + 1}日\n\n${word(n)}\n\n`), 'Dated entries'],
    [
      'under a heading',
      log(7, (n) => `### Call of ${dateOf(n)}\n\n${word(n)}\n\n`).map((all) => `## Log\n\n${all}`),
      'Log',
    ],
    [
      'dated items',
      log(7, (n) => `- ${dateOf(n)}: ${word(n)}\n`, 4).map((all) => `## Log\n\n${all}`),
      'Log',
    ],
    [
      'dated in their text',
      log(7, (n) => `## On ${word(n)}\n\n${dateOf(n)}\n\n### Why\n\n${word(n + 50)}\n\n`),
      'On wr and 11 more',
    ],
  ])('%s', async (_, texts, title) => {
    const revisions = texts.map((text) => memory(people + text));
    expect(await sectionsOf(revisions)).toEqual([`MEMORY.md › ${title}: 6 of 6, log`]);
  });
});

test.each([
  ['rules', (n) => `## Rule ${word(n)}\n\nNever ignore the ${word(n)}.\n\n`],
  ['facts', (n) => `## 关于 ${word(n)}\r\n\r\n${word(n + 9)}。\r\n\r\n`],
])('standing %s that are added one by one are no log', async (_, section) => {
  const revisions = times(9, (n) => memory(times(n + 1, section).join('')));
  expect(summarise(await withCommits(revisions, LATEST))).toEqual([]);
  expect((await sectionsOf(revisions)).join()).not.toContain('log');
});

test('findings are the same however much is read beyond the recent commits', async () => {
  const revisions = times(110, (n) => memory(`## Plans\n\n${word(n)}\n`));
  const messagesOf = async (some) =>
    (await withCommits(some, LATEST)).findings.map(({ message }) => message);
  expect(await messagesOf(revisions)).toEqual([expect.stringContaining('99 of the last 99')]);
  expect(await messagesOf(revisions.slice(-100))).toEqual(await messagesOf(revisions));
});

test('a line that is rewritten is told from the section around it', async () => {
  const revisions = times(8, (n) => ({
    'SOUL.md': `${SOUL}Mood: ${word(n)}\n${n > 3 ? 'One more fact.\n' : ''}`,
  }));
  expect(await sectionsOf(revisions)).toEqual([
    'SOUL.md › Mood: wx: 7 of 7',
    'SOUL.md › Voice: 1 of 1',
  ]);
});

test('a change below the boundary is no miss, unless a cut above it states the length', async () => {
  const revisions = times(5, (n) => memory(`${people}${BOUNDARY}\n## Now\n${'x'.repeat(n + 1)}\n`));
  expect(await sectionsOf(revisions)).toEqual(['MEMORY.md › Now: 0 of 4']);
  const cut = release('2026.9.6', { bootstrapMaxChars: 800 });
  const long = times(5, (n) => ({
    'MEMORY.md': `${prose(40, 'all')}${BOUNDARY}\n## Now\n${'x'.repeat(n + 1)}\n`,
  }));
  expect(await sectionsOf(long, cut)).toEqual(['MEMORY.md › Now: 4 of 4']);
});

test('only what reaches this session counts, and line ends are no change', async () => {
  const revisions = times(5, (n) => ({
    'AGENTS.md': SOUL.replaceAll('\n', n % 2 ? '\r\n' : '\n'),
    'SOUL.md': SOUL,
    'MEMORY.md': word(n),
    'memory/notes.md': word(n),
  }));
  const { history } = await withCommits(revisions, { ...LATEST, session: 'subagent' });
  expect(history.versions).toHaveLength(1);
});

describe('the two ways of caching', () => {
  const lostWith = async (revisions, cache) => {
    const today = await withCommits(revisions, { ...LATEST, cache });
    return recordOf(today, today.history).history.lost;
  };
  const edit = (name) =>
    times(2, (n) => ({
      'AGENTS.md': SOUL,
      'SOUL.md': prose(200, 'x'),
      'MEMORY.md': 'x',
      [name]: word(n),
    }));

  test('a whole block costs the same wherever the change is, and a prefix does not', async () => {
    const [early, late] = [await lostWith(edit('AGENTS.md')), await lostWith(edit('MEMORY.md'))];
    expect(Math.abs(early.wholeBlock - late.wholeBlock)).toBeLessThan(200);
    expect(early.fromFirstChange).toBeGreaterThan(1400);
    expect(late.fromFirstChange).toBeLessThan(50);
  });

  test('a prefix below the minimum was never cached, so nothing is lost', async () => {
    const revisions = times(2, (n) => ({ 'prompt.txt': prose(300, word(n)), 'AGENTS.md': 'x' }));
    const lostOn = async (model) => {
      const options = { system_prompt_file: 'prompt.txt', model };
      const today = await withCommits(revisions, { harness: 'openhands', options });
      return recordOf(today, today.history).history.lost.wholeBlock;
    };
    expect(await lostOn('claude-sonnet-4-5')).toBeGreaterThan(2000);
    expect(await lostOn('claude-opus-4-6')).toBe(0);
  });
});

describe('findings', () => {
  const busy = (n) => memory(`${people}## Plans\n\n${word(n)} ${word(n + 30)}\n`);

  test('frequently-edited comes with a fix, and goes once the text is below the boundary', async () => {
    const revisions = times(8, busy);
    const today = await withCommits(revisions, LATEST);
    expect(summarise(today)).toEqual(['MEMORY.md frequently-edited information']);
    const [{ message, path, span }] = today.findings;
    expect(message).toMatch(/This text changed in 7 of the last 7 changes/);
    expect(fixesAt(today, { path, span })[0].title).toMatch(/^Move below the cache boundary/);

    const moved = {
      ...busy(7),
      'MEMORY.md': busy(7)['MEMORY.md'].replace('## Plans', `${BOUNDARY}\n$&`),
    };
    expect(summarise(await withCommits(revisions, LATEST, { today: moved }))).toEqual([]);
  });

  test('a few edits, or many long ago, raise nothing', async () => {
    expect(summarise(await withCommits(times(4, busy), LATEST))).toEqual([]);
    const later = times(8, (n) => ({
      ...busy(7),
      [`skills/s${n}/SKILL.md`]: `---\ndescription: d\n---\n`,
    }));
    expect(summarise(await withCommits([...times(8, busy), ...later], LATEST))).toEqual([]);
  });

  test('the figures are in the hover, the tree and the inspector', async () => {
    const today = await withCommits(times(8, busy), LATEST);
    const file = today.assembly.files.find(({ path }) => path === pathOf('MEMORY.md'));
    const hover = (text) => hoverAt(today, file, file.source.text.indexOf(text)).markdown;
    const details = (text) => detailsAt(today, file, file.source.text.indexOf(text));
    expect(hover('Plans')).toMatch(/It changed 7 times, and each costs \\~[\d,]+ tokens of cache/);
    expect(hover('People')).not.toMatch(/cache|change/);
    expect(details('Plans')).toMatch(
      /changed in 7 of the last 7 changes.* cost about [\d,]+ cached/,
    );
    expect(details('People')).toContain('had no part in the last 7 changes');

    const row = treeFor(today, new Date()).find(({ kind }) => kind === 'history');
    expect([row.description, row.children[0].label]).toEqual(['spoilt 7 times', 'Plans']);
    expect(pictureOf(today, (place) => place).history.sections).toMatchObject([
      { label: 'Plans', changes: 7, isFault: true },
    ]);
  });
});
