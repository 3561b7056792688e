import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, scratch } from './support/scratch.mjs';
import { numbered, STAMP } from './support/workspace.mjs';

const CONFIG = '../.openclaw/openclaw.json';
const UNSAFE = ['--fix', '--unsafe-fixes'];
const FILES = {
  'AGENTS.md': 'Ask first.\n',
  'SOUL.md': numbered(1000),
  'IDENTITY.md': Buffer.from('\uFEFFHéron\r\n', 'utf16le'),
  'TOOLS.md': 'Printer: shed\n',
  'memory.md': 'The gate sticks.\n',
  [CONFIG]: `// Mine
{ meta: { lastTouchedVersion: "2026.9.6" }, agents: { defaults: { workspace: "~/agent" } } }`,
};

function setUp(files) {
  const folder = scratch(files);
  const { root: cwd, env } = folder;
  const check = (args = [], node = []) =>
    spawnSync(process.execPath, [...node, CLI, 'check', ...args], { cwd, env, encoding: 'utf8' });
  return { ...folder, check, read: (name) => fs.readFileSync(folder.at(name), 'utf8') };
}

test('--fix says what it did, exits with 0 when nothing remains, and is then idle', () => {
  const { root, check, read } = setUp(FILES);
  expect(check().status).toBe(1);
  const { stdout, status } = check(UNSAFE);
  expect(stdout).toMatch(/^SOUL\.md: fixed: Raise .* in ~\/\.openclaw\/openclaw\.json/m);
  expect(stdout).toMatch(/4 fixed, 0 skipped\.\n\nChecked OpenClaw\.\nNo findings\.\n$/);
  expect(status).toBe(0);
  expect(fs.readdirSync(root).sort()).toEqual(['AGENTS.md', 'IDENTITY.md', 'MEMORY.md', 'SOUL.md']);
  expect(read('IDENTITY.md')).toBe('Héron\r\n');
  expect(read('AGENTS.md')).toContain('Printer: shed');
  expect(read(CONFIG)).toMatch(/^\/\/ Mine\n.*"bootstrapMaxChars": 26000/);
  expect(check(UNSAFE).stdout).toBe('0 fixed, 0 skipped.\n\nChecked OpenClaw.\nNo findings.\n');
});

test('with --format json, what was fixed and skipped is beside what remains', () => {
  const { at, check } = setUp({ 'SOUL.md': `Be kind.\n\n${STAMP}\n`, 'memory.md': 'It sticks.' });
  const { stdout, status } = check(['--fix', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({
    schemaVersion: 1,
    diagnostics: [{ code: 'volatile-in-stable' }],
    fixed: [{ code: 'not-loaded', title: 'Rename to MEMORY.md', files: [at('MEMORY.md')] }],
    skipped: [
      {
        path: at('SOUL.md'),
        reason: 'OpenClaw in group chats and scheduled runs would lose 1 line of SOUL.md.',
      },
    ],
  });
  expect(status).toBe(1);
});

test('a file that cannot be written is skipped, and the rest is fixed', () => {
  const { at, check, read } = setUp(FILES);
  fs.linkSync(at(CONFIG), at('../twin.json'));
  const { stdout, status } = check(UNSAFE);
  expect(stdout).toMatch(/skipped: Raise .* has another hard link.*\n3 fixed, 1 skipped/);
  expect([status, read(CONFIG)]).toEqual([1, FILES[CONFIG]]);
});

test('stops with 2 when the agent writes meanwhile, and keeps what it wrote', () => {
  const agent = `const fs = require('node:fs');
    const { fsyncSync } = fs;
    fs.fsyncSync = (...args) => (fsyncSync(...args), fs.appendFileSync('TOOLS.md', 'Lamp: hall'));`;
  const { 'TOOLS.md': tools, [CONFIG]: config } = FILES;
  const { at, check, read } = setUp({ 'TOOLS.md': tools, [CONFIG]: config, '../agent.cjs': agent });
  const { stdout, stderr, status } = check(
    [...UNSAFE, '--format', 'json'],
    ['-r', at('../agent.cjs')],
  );
  expect(stderr).toMatch(/^error: .*TOOLS\.md has changed meanwhile.*Saved so far: .*AGENTS\.md/);
  expect([status, JSON.parse(stdout).fixed]).toEqual([2, []]);
  expect(read('TOOLS.md')).toBe(`${tools}Lamp: hall`);
  expect(read('AGENTS.md')).toContain(tools);
});

test('--dry-run prints the diff of fixes that build on each other, and writes nothing', () => {
  const key = `ghp_${'a1B2c3D4e'.repeat(4)}`;
  const files = { ...FILES, 'AGENTS.md': `Key: ${key}\n`, 'memory.md': `${STAMP}\n\nIt sticks.\n` };
  const { root, check, read } = setUp(files);
  const names = fs.readdirSync(root);
  const { stdout, status } = check(['--dry-run', '--unsafe-fixes']);
  expect(stdout).toMatch(/^--- memory\.md\n\+\+\+ MEMORY\.md\n@@.*\n-Last updated/m);
  expect(stdout).toMatch(/^--- TOOLS\.md\n\+\+\+ \/dev\/null$/m);
  expect(stdout).toMatch(/^ Key: …$[^]*^5 would be fixed, 0 skipped/m);
  expect(stdout).not.toContain(key);
  expect([status, fs.readdirSync(root), read(CONFIG)]).toEqual([1, names, files[CONFIG]]);
  expect(check(['--unsafe-fixes']).stderr).toContain('needs --fix');
});
