// Agents rewrite these files at any moment, also between our look at one and our read of it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MAX_FILE_BYTES } from '../server/src/core';
import { readText } from '../server/src/core/base/files/read-text';
import { DiskSnapshot } from '../server/src/node/disk';
import { nodeHost } from '../server/src/node/host';
import { scratch } from './support/scratch.mjs';

function readAfter(replace) {
  const file = scratch({ 'AGENTS.md': 'Old.' }).at('AGENTS.md');
  const host = nodeHost(new DiskSnapshot());
  host.files.stat(file);
  replace(file);
  return readText(host, file);
}

test('a file that has been rewritten is read whole', () => {
  expect(readAfter((file) => fs.writeFileSync(file, 'New and longer.')).text).toBe(
    'New and longer.',
  );
});

test('a file that has gone or grown too large gives the cause', () => {
  expect(readAfter(fs.rmSync).error).toMatch('no such file');
  expect(readAfter((file) => fs.truncateSync(file, MAX_FILE_BYTES + 1)).error).toMatch('too large');
});

test.skipIf(process.platform === 'win32')('a file that has become a pipe is not waited for', () => {
  const toPipe = (file) => (fs.rmSync(file), spawnSync('mkfifo', [file]));
  expect(readAfter(toPipe).error).toMatch('no longer a regular file');
});

function breakNativeRealPath() {
  const spy = vi.spyOn(fs.realpathSync, 'native').mockImplementation(() => {
    throw Object.assign(new Error('illegal operation on a directory'), { code: 'EISDIR' });
  });
  onTestFinished(() => spy.mockRestore());
}

test('a file is read on a drive where the native real path fails', () => {
  const file = scratch({ 'AGENTS.md': 'Ask.' }).at('AGENTS.md');
  breakNativeRealPath();
  const host = nodeHost(new DiskSnapshot());
  expect(host.files.stat(file)).toMatchObject({ kind: 'file', realPath: file });
  expect(readText(host, file).text).toBe('Ask.');
});

test.skipIf(process.platform === 'win32')('links are still followed on such a drive', () => {
  const { at } = scratch({ 'AGENTS.md': 'Ask.' });
  fs.symlinkSync('AGENTS.md', at('good.md'));
  fs.symlinkSync('gone.md', at('broken.md'));
  breakNativeRealPath();
  const disk = new DiskSnapshot();
  expect(disk.stat(at('good.md'))).toMatchObject({ kind: 'file', realPath: at('AGENTS.md') });
  expect(disk.stat(at('broken.md')).kind).toBe('broken-link');
});
