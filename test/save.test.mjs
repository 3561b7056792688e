import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { saveChanges } from '../server/src/node/save';
import { scratch } from './support/scratch.mjs';

const isWindows = process.platform === 'win32';

function setUp(files) {
  const folder = scratch(files);
  const read = (name) => fs.readFileSync(folder.at(name), 'utf8');
  const replace = (name, text) => {
    const source = fs.existsSync(folder.at(name)) ? { text: read(name), isUtf8: true } : undefined;
    const span = { start: 0, end: source?.text.length ?? 0 };
    return { path: folder.at(name), source, edits: [{ span, text }] };
  };
  return { ...folder, read, replace, names: () => fs.readdirSync(folder.root).sort() };
}

test('creates, edits, renames and deletes, and leaves nothing else behind', () => {
  const { at, read, replace, names } = setUp({ 'A.md': 'a', 'b.md': 'b', 'C.md': 'c' });
  saveChanges([
    replace('notes/new.md', 'new'),
    replace('A.md', 'edited'),
    { ...replace('b.md'), edits: [], path: at('B.md'), renamedFrom: at('b.md') },
    { ...replace('C.md'), edits: [], isDeleted: true },
  ]);
  expect(names()).toEqual(['A.md', 'B.md', 'notes']);
  expect(['notes/new.md', 'A.md', 'B.md'].map(read)).toEqual(['new', 'edited', 'b']);
});

test.skipIf(isWindows)('keeps the mode, and writes through a link', () => {
  const { at, read, replace } = setUp({ 'real.md': 'old' });
  fs.chmodSync(at('real.md'), 0o660);
  fs.symlinkSync('real.md', at('A.md'));
  saveChanges([replace('A.md', 'new')]);
  expect(fs.readlinkSync(at('A.md'))).toBe('real.md');
  expect(read('real.md')).toBe('new');
  expect(fs.statSync(at('real.md')).mode & 0o777).toBe(0o660);
});

test.for([
  ['has changed meanwhile', ({ write }) => write('A.md', 'theirs')],
  ['has changed meanwhile', ({ at }) => fs.rmSync(at('A.md'))],
  ['has appeared meanwhile', ({ write }) => write('B.md', 'theirs')],
  ['has another hard link', ({ at }) => fs.linkSync(at('A.md'), at('twin.md'))],
])('saves nothing when a file %s', ([cause, meddle]) => {
  const folder = setUp({ 'A.md': 'old' });
  const changes = ['first.md', 'B.md', 'A.md'].map((name) => folder.replace(name, 'ours'));
  meddle(folder);
  expect(() => saveChanges(changes)).toThrow(new RegExp(`${cause}.*Nothing was saved`));
  expect(folder.names()).not.toContain('first.md');
});

test('a file that changes halfway keeps that change, and the text is in two places', () => {
  const { read, write, replace, names } = setUp({ 'A.md': 'text' });
  const changes = [replace('B.md', 'text'), replace('A.md', '')];
  const { renameSync } = fs;
  const spy = vi.spyOn(fs, 'renameSync').mockImplementationOnce((...args) => {
    renameSync(...args);
    write('A.md', 'text and more');
  });
  onTestFinished(() => spy.mockRestore());
  expect(() => saveChanges(changes)).toThrow(/A\.md has changed meanwhile.*Saved so far: .*B\.md/);
  expect(names().map(read)).toEqual(['text and more', 'text']);
});
