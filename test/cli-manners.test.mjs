import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { version } from '../package.json';
import { CLI, scratch } from './support/scratch.mjs';
import { STAMP } from './support/workspace.mjs';

const STAMPED = { 'SOUL.md': `${STAMP}\n` };

const node = ({ root, env }, args, variables) =>
  spawnSync(process.execPath, args, { cwd: root, env: { ...env, ...variables }, encoding: 'utf8' });

test('--version prints the version alone', () => {
  expect(node(scratch({}), [CLI, '--version'])).toMatchObject({
    stdout: `${version}\n`,
    status: 0,
  });
});

test.each(['', 'inspect', 'render', 'check', 'diff', 'cache'])('%s --help has examples', (name) => {
  const { stdout, status } = node(scratch({}), [CLI, name, '--help'].filter(Boolean));
  expect(stdout).toContain(`Examples:\n  prompt-inspector ${name}`);
  expect(status).toBe(0);
});

test('a terminal gets colour, unless NO_COLOR is set', () => {
  const folder = scratch({
    ...STAMPED,
    'terminal.cjs': `const { hasColors } = require('node:tty').WriteStream.prototype;
      Object.assign(process.stdout, { isTTY: true, hasColors });`,
  });
  const args = ['--require', folder.at('terminal.cjs'), CLI, 'check'];
  const TERM = 'xterm-256color';
  expect(node(folder, args, { TERM }).stdout).toContain('\x1b[');
  expect(node(folder, args, { TERM, NO_COLOR: '1' }).stdout).toMatch(/^SOUL\.md:1:1: warning: /);
});

test.each([
  ['render', 0],
  ['check', 1],
  ['--help', 0],
])('%s is quiet on a closed pipe, and exits with %i', async (command, status) => {
  const { root, env } = scratch(STAMPED);
  const child = spawn(process.execPath, [CLI, command], { cwd: root, env });
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([stderr, code]).toEqual(['', status]);
});
