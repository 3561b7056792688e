// Agents rewrite these files at any moment, also between our look at one and our read of it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../server/src/core';
import { readText } from '../server/src/core/files/read-text';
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
