import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DiskSnapshot } from '../../server/src/node/disk';
import { Revisions } from '../../server/src/node/git/revisions';
import { nodeHost } from '../../server/src/node/host';
import { withGit } from '../support/repository.mjs';
import { scratch } from '../support/scratch.mjs';

function committed(files, prepare) {
  const folder = withGit(scratch(files));
  prepare?.(folder);
  folder.commit();
  return folder;
}

function open({ root, at }, ref = 'HEAD') {
  const host = nodeHost(new DiskSnapshot());
  const revisions = new Revisions(host, root);
  const { files, borrowed } = revisions.revision(ref, host.files);
  return {
    borrowed,
    stat: (name) => files.stat(at(name)),
    text: (name) => files.stat(at(name)) && files.read(at(name)).text,
    names: (name) => files.list(at(name)).map((item) => item.name),
  };
}

test('a revision has its own files, under names in any script', () => {
  const folder = committed({ 'SOUL.md': 'Old\n', '记忆/é "a".md': '旧\n', '-x.md': 'Gone\n' });
  folder.write('SOUL.md', 'New\n');
  fs.rmSync(folder.at('记忆'), { recursive: true });
  const then = open(folder);
  expect(['SOUL.md', '记忆/é "a".md', '-x.md'].map(then.text)).toEqual(['Old\n', '旧\n', 'Gone\n']);
  expect(then.stat('记忆/é "a".md')).toMatchObject({ kind: 'file', bytes: 4 });
  expect(then.names('.')).toEqual(['-x.md', '.git', 'SOUL.md', '记忆']);
});

test("an untracked or later file is absent, and what git never sees is today's", () => {
  const folder = committed({ '.gitignore': 'MEMORY.md\nskills/*\nnotes/own.md\n' });
  for (const name of ['STAGED.md', 'notes/index.md']) folder.write(name, 'Now\n');
  folder.git('add', '--all');
  const unseen = ['MEMORY.md', 'skills/a/SKILL.md', 'notes/own.md', 'clone/A.md', '../outside.md'];
  for (const name of ['USER.md', 'fresh/A.md', ...unseen]) folder.write(name, 'Now\n');
  withGit(folder, 'clone');
  fs.mkdirSync(folder.at('empty'));

  const then = open(folder);
  const later = ['STAGED.md', 'notes/index.md', 'USER.md', 'fresh/A.md'];
  expect(later.filter(then.stat)).toEqual([]);
  expect(unseen.map(then.text)).toEqual(unseen.map(() => 'Now\n'));
  expect([...then.borrowed]).toEqual(unseen.slice(0, -1).map(folder.at));
  expect(then.names('.').join(' ')).toBe('.git .gitignore MEMORY.md clone empty notes skills');
});

test.skipIf(process.platform === 'win32')('links lead where they led then', () => {
  const folder = committed({ 'a/SOUL.md': 'Old\n', '../home.md': 'Home\n' }, ({ at }) => {
    const links = { 'SOUL.md': 'b/SOUL.md', b: 'a', out: '../home.md', none: 'x', loop: 'loop' };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, at(name));
    fs.symlinkSync('agent/a', at('../into'));
  });
  folder.write('a/SOUL.md', 'New\n');
  const then = open(folder);
  expect(['SOUL.md', '../into/SOUL.md', 'out'].map(then.text)).toEqual([
    'Old\n',
    'Old\n',
    'Home\n',
  ]);
  expect(then.stat('SOUL.md')).toMatchObject({ isLink: true, realPath: folder.at('a/SOUL.md') });
  expect([then.stat('none').kind, then.stat('loop').kind]).toEqual(['broken-link', 'broken-link']);
});

describe('line ends', () => {
  test.each([
    ['autocrlf', ({ git }) => git('config', 'core.autocrlf', 'true')],
    ['an attribute', ({ write }) => write('.gitattributes', '*.md text eol=crlf\n')],
  ])('follow the checkout where %s converts them', (_, convert) => {
    const files = { 'A.md': 'a\r\nb\r\n', 'B.md': 'a\nb\n', 'C.md': 'a\r\nb\n' };
    const folder = committed(files, convert);
    folder.write('A.md', 'a\r\nc\r\n');
    folder.write('B.md', 'a\nc\n');
    expect(Object.keys(files).map(open(folder).text)).toEqual(Object.values(files));
  });

  test('are a change where nothing does', () => {
    const folder = committed({ 'A.md': 'a\n' }, ({ git }) => git('config', 'core.autocrlf', 'no'));
    folder.write('A.md', 'a\r\n');
    expect(open(folder).text('A.md')).toBe('a\n');
  });
});

test('revisions share the text of a blob', () => {
  const folder = committed({ 'A.md': 'Same\n', 'B.md': 'One\n' });
  folder.write('B.md', 'Two\n');
  folder.commit();
  folder.write('A.md', 'Edited\n');
  const host = nodeHost(new DiskSnapshot());
  const revisions = new Revisions(host, folder.root);
  const read = (ref) => revisions.revision(ref, host.files).files.read(folder.at('A.md'));
  expect(read('HEAD~1')).toBe(read('HEAD'));
});

test("no program that the repository's config names is run", () => {
  const folder = committed({ 'A.md': 'Old\n', '.gitattributes': '*.md filter=mark diff=mark\n' });
  const keys = ['core.fsmonitor', 'core.pager', 'diff.mark.textconv', 'gpg.program'];
  for (const key of [...keys, 'filter.mark.clean', 'filter.mark.smudge'])
    folder.git('config', key, `echo ran >"${folder.at('../ran')}" #`);
  folder.write('A.md', 'New\n');
  const then = open(folder);
  expect([then.names('.').length, then.text('A.md')]).toEqual([3, 'New\n']);
  expect([...then.borrowed]).toEqual([folder.at('A.md')]);
  expect(fs.existsSync(folder.at('../ran'))).toBe(false);
});

test('a partial clone fetches nothing', () => {
  const origin = committed({ 'A.md': 'Old\n', 'B.md': 'Same\n' });
  origin.write('A.md', 'New\n');
  origin.commit();
  origin.git('config', 'uploadpack.allowFilter', 'true');
  origin.git('clone', '--quiet', '--no-local', '--filter=blob:none', '.', '../clone');
  const then = open(
    { root: origin.at('../clone'), at: (name) => origin.at(`../clone/${name}`) },
    '@~',
  );
  expect(then.text('B.md')).toBe('Same\n');
  expect(() => then.text('A.md')).toThrow(/fetch/);
});

test('git is not run in an untrusted workspace', () => {
  const { root } = committed({ 'A.md': 'Old\n' });
  const host = { ...nodeHost(new DiskSnapshot()), untrustedRoot: root };
  expect(() => new Revisions(host, root)).toThrow(/not trusted/);
});
