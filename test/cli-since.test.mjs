import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { withGit } from './support/repository.mjs';
import { CLI, scratch } from './support/scratch.mjs';

const keyLine = (letter) => `- Token: ghp_${`${letter}1B2`.repeat(9)}\n`;
const rules = (size, title = 'Rules') => `# ${title}\n\n${'A rule of ten.\n'.repeat(size / 15)}`;

function committed(files, isCommitted = true) {
  const folder = withGit(scratch({ '.codex/config.toml': '', ...files }));
  if (isCommitted) folder.commit();
  const check = (...args) =>
    spawnSync(process.execPath, [CLI, 'check', ...args], {
      cwd: folder.root,
      env: folder.env,
      encoding: 'utf8',
    });
  const since = () =>
    JSON.parse(check('--since', 'HEAD', '--format', 'json').stdout).diagnostics.map(
      ({ code }) => code,
    );
  return { ...folder, check, since };
}

test('an old finding is not reported, even once it has moved, and a new one is', () => {
  const { check, since, write } = committed({ 'AGENTS.md': keyLine('a') });
  write('AGENTS.md', `# Title\n\n${keyLine('a')}`);
  expect([check().status, check('--since', 'HEAD').status]).toEqual([1, 0]);
  write('AGENTS.md', keyLine('c') + keyLine('a'));
  expect(since()).toEqual(['secret-in-prompt']);
  expect(check('--since', 'HEAD').stdout).toMatch(/^AGENTS.md:1:10: .*\n +1 \| - Token: \*+\n/);
});

test('a cut is new when it grows, and not when it shrinks', () => {
  const { since, write } = committed({ 'AGENTS.md': rules(36_000) });
  write('AGENTS.md', rules(34_500));
  expect(since()).toEqual([]);
  write('AGENTS.md', rules(39_000));
  expect(since()).toEqual(['truncated']);
});

test('a new working folder brings none of the old findings above it', () => {
  const { since, write } = committed({ 'AGENTS.md': keyLine('a') });
  write('api/AGENTS.md', 'Be brief.\n');
  expect(since()).toEqual([]);
});

test("the summary has each agent's tokens and what is newly lost, with the user's text as text", () => {
  const { check, write } = committed({ 'AGENTS.md': rules(3000), 'CLAUDE.md': '@AGENTS.md\n' });
  write('AGENTS.md', rules(33_000) + rules(300, '@team <img src=x> | [a](https://b.org) #12'));
  const { stdout, status } = check('--since', 'HEAD', '--format', 'markdown');
  expect(stdout).toMatch(
    /^\| Codex \| \\~[\d,]+ \| \\~[\d,]+ \| \+[\d,]+ \| \*\*[\d,]+ characters\*\* \|$/m,
  );
  expect(stdout).toMatch(/^\| Claude Code .* none \|$/m);
  expect(stdout).toMatch(/### Newly lost\n\n- \*\*AGENTS.md:\d+\*\* \(error/);
  expect(stdout).not.toMatch(/@team|[^\\]<img|https:\/\//);
  expect(status).toBe(1);
});

test('a renamed folder keeps its old findings, and loses nothing anew', () => {
  const { at, check, commit } = committed({
    'AGENTS.md': 'Be brief.\n',
    'api/AGENTS.md': keyLine('a') + rules(36_000),
  });
  fs.renameSync(at('api'), at('service'));
  commit();
  const { stdout, status } = check('--since', 'HEAD^', '--format', 'markdown');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^\| Codex .* none \|$/m)]);
});

test.each([
  [30, ['truncated']],
  [9000, ['truncated', 'near-limit']],
])(
  'a root file of %i bytes is blamed for a cut below only if it takes real room',
  (size, codes) => {
    const { write, since } = committed({ 'AGENTS.md': rules(size) });
    write('api/AGENTS.md', rules(45_000, 'Routes').replaceAll('A rule', 'A path'));
    expect(since()).toEqual(codes);
  },
);

test('before the first commit, everything is new', () => {
  expect(committed({ 'AGENTS.md': keyLine('a') }, false).since()).toEqual(['secret-in-prompt']);
});

test('the summary does not say where the repository lies', () => {
  const { check } = committed({ 'CLAUDE.md': '@gone.md\n' });
  expect(check('--format', 'markdown').stdout).toContain('imported: gone.md does not exist');
});

test('a revision that does not exist, or --fix, is an error', () => {
  const { check } = committed({ 'AGENTS.md': 'Be brief.' });
  expect(check('--since', 'nowhere')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/nowhere.* this repository\.\n/),
  });
  expect(check('--since', 'HEAD', '--fix').status).toBe(2);
});
