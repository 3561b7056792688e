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

/** Runs `meddle` just ahead of the first such call, as another writer might. */
function before(name, meddle) {
  const real = fs[name];
  const spy = vi.spyOn(fs, name).mockImplementationOnce((...args) => {
    spy.mockRestore();
    meddle();
    return real(...args);
  });
  onTestFinished(() => spy.mockRestore());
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
  before('fsyncSync', () => write('A.md', 'text and more'));
  expect(() => saveChanges(changes)).toThrow(/A\.md has changed meanwhile.*Saved so far: .*B\.md/);
  expect(names().map(read)).toEqual(['text and more', 'text']);
});

/** Makes the first renames, or openings to write, fail as while another program holds the file. */
function fail(name, code, times, meanwhile) {
  const real = fs[name];
  const tries = [];
  const spy = vi.spyOn(fs, name).mockImplementation((...args) => {
    if (args[1] === 'r' || tries.push(args) > times) return real(...args);
    meanwhile?.();
    throw Object.assign(new Error(code), { code });
  });
  onTestFinished(() => spy.mockRestore());
  return tries;
}

test.for(['EPERM', 'EBUSY', 'EACCES'])('a write that meets %s is tried again', (code) => {
  const { read, replace, names } = setUp({ 'A.md': 'old' });
  fail('openSync', code, 2);
  saveChanges([replace('A.md', 'new')]);
  expect(names().map(read)).toEqual(['new']);
});

test('the rename of a held file is tried again', () => {
  const { at, replace, names } = setUp({ 'a.md': 'text' });
  fail('renameSync', 'EBUSY', 2);
  saveChanges([{ ...replace('a.md'), edits: [], path: at('B.md'), renamedFrom: at('a.md') }]);
  expect(names()).toEqual(['B.md']);
});

test('a file that changes while it is held keeps that change', () => {
  const { read, write, replace, names } = setUp({ 'A.md': 'old' });
  fail('openSync', 'EPERM', 1, () => write('A.md', 'theirs'));
  expect(() => saveChanges([replace('A.md', 'ours')])).toThrow('has changed meanwhile');
  expect(names().map(read)).toEqual(['theirs']);
});

test.for([
  ['EBUSY', 8],
  ['ENOSPC', 1],
])('a lasting %s ends the save at try %i, with the file as it was', ([code, tries]) => {
  const { read, replace, names } = setUp({ 'A.md': 'old' });
  const made = fail('openSync', code, Infinity);
  expect(() => saveChanges([replace('A.md', 'new')])).toThrow(/cannot be saved.*Nothing was saved/);
  expect(made).toHaveLength(tries);
  expect(names().map(read)).toEqual(['old']);
});

test.for([
  ['goes by a third name', undefined, 'A.md'],
  ['is put back if that fails', 'ENOSPC', 'a.md'],
])('a change of case that the disk ignores %s', ([, code, name]) => {
  const { at, read, replace, names } = setUp({ 'a.md': 'text' });
  const { renameSync } = fs;
  const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (from.toLowerCase() === to.toLowerCase()) return;
    if (code && to === at('A.md')) throw Object.assign(new Error(code), { code });
    renameSync(from, to);
  });
  onTestFinished(() => spy.mockRestore());
  const save = () =>
    saveChanges([{ ...replace('a.md'), edits: [], path: at('A.md'), renamedFrom: at('a.md') }]);
  if (code) expect(save).toThrow('Nothing was saved');
  else save();
  expect([names(), read(name)]).toEqual([[name], 'text']);
});

const SIZES = [
  ['shrinks', 'Té.\n'],
  ['grows', 'First.\nTea and toast.\n'],
  ['keeps its size', 'Toast and tea.\n'],
];

test.for(SIZES)('a file that %s keeps what is appended during the save, and after', ([, text]) => {
  const { at, read, replace, names } = setUp({ 'A.md': 'Tea and toast.\n' });
  const agent = fs.openSync(at('A.md'), 'a');
  const changes = [replace('A.md', text)];
  const real = fs.writeSync;
  let isAppended = false;
  const spy = vi.spyOn(fs, 'writeSync').mockImplementation((...args) => {
    if (args[4] === 0 && !isAppended) isAppended = real(agent, 'During.\n') > 0;
    return real(...args);
  });
  onTestFinished(() => spy.mockRestore());
  saveChanges(changes);
  real(agent, 'After.\n');
  fs.closeSync(agent);
  expect(names().map(read)).toEqual([`${text}During.\nAfter.\n`]);
});

test('a stop before the file is shortened leaves the new text and blank lines', () => {
  const { read, replace, names } = setUp({ 'A.md': 'Tea.\nToast.\n' });
  fail('ftruncateSync', 'EIO', 1);
  expect(() => saveChanges([replace('A.md', 'Toast.\n')])).toThrow('cannot be saved');
  expect(names().map(read)).toEqual([`Toast.${'\n'.repeat(6)}`]);
});

test.skipIf(isWindows)('a new file takes the mode, owner and group of its source', () => {
  const { at, replace } = setUp({ 'A.md': 'text' });
  fs.chmodSync(at('A.md'), 0o660);
  if (process.getuid() === 0) fs.chownSync(at('A.md'), 1234, 2000);
  const { mode, uid, gid } = fs.statSync(at('A.md'));
  saveChanges([replace('notes/B.md', 'text'), replace('A.md', '')]);
  for (const name of ['A.md', 'notes/B.md']) {
    expect(fs.statSync(at(name))).toMatchObject({ mode, uid, gid });
  }
  expect(fs.statSync(at('notes'))).toMatchObject({ uid, gid });
});

test.skipIf(isWindows)('nothing is saved when a new file could not have that owner', () => {
  const { at, replace, names } = setUp({ 'A.md': 'text' });
  const spy = vi.spyOn(process, 'getuid').mockReturnValue(fs.statSync(at('A.md')).uid + 1);
  onTestFinished(() => spy.mockRestore());
  expect(() => saveChanges([replace('B.md', 'text'), replace('A.md', '')])).toThrow(/the owner/);
  expect(names()).toEqual(['A.md']);
});

test('a save can be taken back, but not from a file that has changed since', () => {
  const { read, write, replace, names } = setUp({ 'A.md': 'a', 'C.md': 'c' });
  const deletion = { ...replace('C.md'), edits: [], isDeleted: true };
  saveChanges([replace('notes/B.md', 'b'), replace('A.md', 'ac'), deletion])();
  expect(names().map(read)).toEqual(['a', 'c']);

  const undo = saveChanges([replace('B.md', 'b')]);
  write('B.md', 'theirs');
  expect(undo).toThrow('has changed meanwhile');
  expect(read('B.md')).toBe('theirs');
});
