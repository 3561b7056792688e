import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import {
  applyFix,
  BOUNDARY,
  fixesFor,
  inspectFiles,
  movesOf,
  numbered,
  release,
  STAMP,
  summarise,
  titled,
} from '../support/workspace.mjs';

const BELOW = 'Move below the cache boundary';
const WHOLE = 'Move the whole file below the cache boundary';
const OUT = 'Move out of the prompt';
const NEW = release('2026.9.6');

const offered = (files, title, userConfig = NEW) =>
  titled(fixesFor(inspectFiles(files, userConfig), 'volatile-in-stable'), title);
const fixed = (files, title, userConfig) => applyFix(files, offered(files, title, userConfig));
const stablePart = (files, userConfig = NEW) =>
  renderPrompt(inspectFiles(files, userConfig), 'stable');

describe(BELOW, () => {
  test('makes MEMORY.md and the boundary line, and says where the text came from', () => {
    expect(fixed({ 'SOUL.md': `# Soul\n\n${STAMP}\n\nBe kind.\n` }, BELOW)).toEqual({
      'SOUL.md': '# Soul\n\nBe kind.\n',
      'MEMORY.md': `${BOUNDARY}\n\n## From SOUL.md › Soul\n\n${STAMP}\n`,
    });
  });

  test('leaves the cached part the same when the moved line later changes', () => {
    const files = fixed(
      { 'SOUL.md': `Be kind.\n\n${STAMP}\n`, 'MEMORY.md': 'The gate sticks.' },
      BELOW,
    );
    const later = { ...files, 'MEMORY.md': files['MEMORY.md'].replace('09:15', '23:59:59 UTC') };
    expect(stablePart(later)).toBe(stablePart(files));
    expect(stablePart(files)).toContain('The gate sticks.');
    expect(summarise(inspectFiles(files, NEW))).toEqual([]);
  });

  test('uses a boundary line that is there already', () => {
    const files = { 'SOUL.md': `Be kind.\n${STAMP}\n`, 'MEMORY.md': `Old.\n${BOUNDARY}\nNew.\n` };
    expect(fixed(files, BELOW)['MEMORY.md']).toBe(
      `Old.\n${BOUNDARY}\nNew.\n\n## From SOUL.md\n\n${STAMP}\n`,
    );
  });

  test("keeps each file's line ends and byte order mark", () => {
    const files = { 'SOUL.md': `\uFEFF${STAMP}\nBe kind.\n`, 'MEMORY.md': 'Old.\r\n' };
    expect(fixed(files, BELOW)).toEqual({
      'SOUL.md': '\uFEFFBe kind.\n',
      'MEMORY.md': `Old.\r\n\r\n${BOUNDARY}\r\n\r\n## From SOUL.md\r\n\r\n${STAMP}\r\n`,
    });
  });

  test('moves text within MEMORY.md, from its last line too', () => {
    expect(fixed({ 'MEMORY.md': `Old.\n\n${STAMP}` }, BELOW)['MEMORY.md']).toBe(
      `Old.\n\n${BOUNDARY}\n\n## About this file\n\n${STAMP}\n`,
    );
  });

  test.each([
    [
      'a list item with its children',
      `- One\n- ${STAMP}\n  - by the night job\n- Two\n`,
      '- One\n- Two\n',
    ],
    ['a nested item alone', `- One\n    - ${STAMP}\n    - Two\n`, '- One\n    - Two\n'],
    [
      'front matter whole',
      '---\ntitle: Soul\nupdated: 2026-03-04T09:15:00Z\n---\nBe kind.\n',
      'Be kind.\n',
    ],
    [
      'a table whole',
      'Be kind.\n\n| a | b |\n|---|---|\n| Last updated | 2026-03-04 09:15 |\n',
      'Be kind.\n',
    ],
    ['a line added under a list', `- Never delete.\n${STAMP}\n`, '- Never delete.\n'],
    ['an item, and not the line under it', `- ${STAMP}\nNever delete.\n`, 'Never delete.\n'],
    ['a line above lower-case prose', '2026-03-04T09:15:11Z\nbe kind.\n', 'be kind.\n'],
    ['a heading that is only a stamp', `## ${STAMP}\n\nBe kind.\n`, 'Be kind.\n'],
    ['one of several fields', `Name: Heron\n${STAMP}\nRole: desk\n`, 'Name: Heron\nRole: desk\n'],
  ])('moves %s', (_, before, after) => {
    expect(fixed({ 'SOUL.md': before }, BELOW)['SOUL.md']).toBe(after);
  });

  test('ends a project-scoped entry first, which would take the boundary line with it', () => {
    const files = {
      'SOUL.md': `${STAMP}\n`,
      'MEMORY.md': '- Kept.\n- Scoped <!-- project: a -->\n',
    };
    expect(renderPrompt(inspectFiles(fixed(files, BELOW), NEW), 'volatile')).toContain(STAMP);
  });

  test("moves all of a file's findings at once", () => {
    const files = { 'SOUL.md': `${STAMP}\n\nBe kind.\n\nCurrent time: 14:05\n` };
    const all = fixesFor(inspectFiles(files, NEW), 'volatile-in-stable').find(({ title }) =>
      title.includes('all 2'),
    );
    expect(applyFix(files, all)['SOUL.md']).toBe('Be kind.\n');
  });

  test('blames the right file, and a shorter pointer fits where the usual one does not', () => {
    const files = { 'USER.md': `# U\n\n${STAMP}\n\n${numbered(300)}`, 'MEMORY.md': numbered(1500) };
    expect(offered(files, BELOW).disabled).toContain('the cut in MEMORY.md');
    expect(fixed(files, OUT)['USER.md']).toMatch(/^# U\n\nSee memory\/u\.md\n/);
  });

  test.each([
    ['is cut', numbered(60), /cut in MEMORY\.md follows its length/],
    ['would be cut', 'x'.repeat(980), /MEMORY\.md/],
    ['is not UTF-8', Buffer.from('caf\xe9', 'latin1'), /not saved as UTF-8/],
    ['is a link', { symlink: 'notes.md' }, /symbolic link/],
  ])('is disabled, beside a fix that works, when MEMORY.md %s', (_, memory, reason) => {
    const files = {
      'SOUL.md': `Be kind.\n\n${STAMP}\n`,
      'MEMORY.md': memory,
      'notes.md': 'Notes.',
    };
    const userConfig = release('2026.9.6', { bootstrapMaxChars: 1000 });
    expect(offered(files, BELOW, userConfig)).toMatchObject({
      disabled: expect.stringMatching(reason),
      changes: [],
    });
    expect(offered(files, OUT, userConfig).disabled).toBeUndefined();
  });
});

describe(WHOLE, () => {
  const userConfig = release('2026.9.6', { bootstrapMaxChars: 1000 });

  test('works in a file that is cut, and is no misplaced boundary', () => {
    const files = fixed({ 'MEMORY.md': `${STAMP}\n\n${numbered(80)}` }, WHOLE, userConfig);
    expect(files['MEMORY.md'].startsWith(`${BOUNDARY}\n${STAMP}`)).toBe(true);
    const longer = { 'MEMORY.md': `${files['MEMORY.md']}More.\n` };
    expect(stablePart(longer, userConfig)).toBe(stablePart(files, userConfig));
    expect(summarise(inspectFiles(files, userConfig))).toEqual(['MEMORY.md truncated error']);
  });

  test('replaces a later boundary line, and keeps clear of a byte order mark', () => {
    const files = fixed({ 'MEMORY.md': `\uFEFF${STAMP}\n${BOUNDARY}\nNew.\n` }, WHOLE);
    expect(files['MEMORY.md']).toBe(`\uFEFF\n${BOUNDARY}\n${STAMP}\nNew.\n`);
  });

  test('is not offered for another file', () => {
    expect(offered({ 'SOUL.md': STAMP }, WHOLE)).toBeUndefined();
  });
});

describe('a selection', () => {
  const files = {
    'SOUL.md':
      '# Soul\n\n## Mood\n\nSunny for most of the day, but later on with\nsome cloud.\n\n## Rest\n\nBe kind.\n',
  };

  test.each([
    ['a wrapped paragraph', 'cloud', '# Soul\n\n## Mood\n\n## Rest\n\nBe kind.\n'],
    ['a section', 'Mood', '# Soul\n\n## Rest\n\nBe kind.\n'],
  ])('widens to %s', (_, selected, after) => {
    const fix = titled(movesOf(files, 'SOUL.md', selected, NEW), BELOW);
    expect(applyFix(files, fix)['SOUL.md']).toBe(after);
  });

  test('never takes the boundary line along', () => {
    const memory = { 'MEMORY.md': `Old.\n${BOUNDARY}\nNew.\n` };
    const fix = titled(movesOf(memory, 'MEMORY.md', memory['MEMORY.md'], NEW), OUT);
    expect(applyFix(memory, fix)['MEMORY.md']).toContain(`\n${BOUNDARY}\n`);
  });

  test('is not offered a move below the boundary when it is there already', () => {
    const heartbeat = { 'HEARTBEAT.md': 'Look at the inbox.' };
    const moves = movesOf(heartbeat, 'HEARTBEAT.md', 'inbox', release('2026.7.35'));
    expect(moves.map(({ title }) => title.split(',')[0])).toEqual([OUT]);
  });
});
