import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withGit } from '../support/repository.mjs';
import { CLI, scratch } from '../support/scratch.mjs';
import { numbered } from '../support/workspace.mjs';

const FILES = { 'AGENTS.md': 'Ask first.\n', 'SOUL.md': 'Be kind.\n', 'IDENTITY.md': 'Heron\n' };

const diff = ({ root, env }, against, ...args) =>
  spawnSync(process.execPath, [CLI, 'diff', '--against', against, ...args], {
    cwd: root,
    env,
    encoding: 'utf8',
  });
const json = (...args) => JSON.parse(diff(...args, '--json').stdout);

function committed(files = FILES, top = '.') {
  const folder = withGit(scratch(files), top);
  folder.commit();
  return folder;
}

test('the summary comes before the unified diff, and nothing can drive the terminal', () => {
  const folder = committed();
  folder.write('SOUL.md', 'Be kind.\n\n## Tone \u001b[2J\n');
  const { stdout, status } = diff(folder, 'git:HEAD');
  expect(stdout).toMatch(
    /^Before: HEAD \(\w+\)\nAfter: +now\n\nChanged +SOUL\.md.*gained "Tone .*your text \(SOUL\.md:2:1\).*cached tokens.*\n--- before.*\n\+## Tone \\u001b/s,
  );
  expect([status, stdout.includes('\u001b')]).toEqual([0, false]);
});

test('--json describes a workspace in a subfolder, whose release stays the same', () => {
  const folder = committed(FILES, '..');
  folder.write('TOOLS.md', 'A saw.\n');
  const report = json(folder, 'git:HEAD');
  expect(report).toMatchObject({
    schemaVersion: 1,
    isSame: false,
    before: { harness: report.after.harness },
    files: [{ path: folder.at('TOOLS.md'), change: 'gained' }],
    firstDifference: { author: 'user', source: { title: 'TOOLS.md', line: 1 } },
    patch: expect.stringContaining('\n+A saw.\n'),
  });
});

test('settings and ignored files that git does not have are on both sides', () => {
  const folder = committed({ ...FILES, 'SOUL.md': numbered(50), '.gitignore': 'MEMORY.md\n' });
  folder.write('MEMORY.md', 'Private.\n');
  folder.write('openclaw.json', '{ agents: { defaults: { bootstrapMaxChars: 400 } } }');
  folder.write('.prompt-inspector.json', '{ "harness": "openclaw@2026.7.35" }');
  const { isSame, notes, patch } = json(folder, 'git:HEAD');
  expect([isSame, patch]).toEqual([true, '']);
  expect(notes).toEqual([
    expect.stringContaining('.prompt-inspector.json, openclaw.json and MEMORY.md'),
  ]);
});

test("a revision's own config decides its limits", () => {
  const config = (limit) => `{ agents: { defaults: { bootstrapMaxChars: ${limit} } } }`;
  const folder = committed({ ...FILES, 'SOUL.md': numbered(50), 'openclaw.json': config(400) });
  folder.write('openclaw.json', config(4000));
  expect(json(folder, 'git:HEAD').files).toMatchObject([{ title: 'SOUL.md', change: 'restored' }]);
});

test.each([
  ['codex', 'AGENTS.md'],
  ['claude-code', 'CLAUDE.md'],
  ['gemini-cli', 'GEMINI.md'],
  ['llxprt', 'LLXPRT.md'],
  ['qoder', 'AGENTS.md'],
])('%s: a working folder that came after the revision was empty then', (harness, name) => {
  const folder = committed({ [name]: 'Ask first.\n' });
  folder.write(`apps/web/${name}`, 'Use tabs.\n');
  const { files } = json(folder, 'git:HEAD', '--harness', harness, '--set', 'cwd=apps/web');
  expect(files).toMatchObject([{ path: folder.at(`apps/web/${name}`), change: 'gained' }]);
});

test.skipIf(process.platform === 'win32')('a file is not lost when a link to it is sent', () => {
  const folder = scratch({ 'AGENTS.md': '# Rules\n\nAsk first.' });
  fs.symlinkSync('AGENTS.md', folder.at('CLAUDE.md'));
  const changes = (from, to) => json(folder, `harness:${to}`, '--harness', from).files;
  expect([changes('codex', 'claude-code'), changes('claude-code', 'codex')]).toEqual([[], []]);

  folder.write('AGENTS.md', `# Rules\n\n${numbered(2000)}\n## Last\n\nAsk first.`);
  expect(changes('claude-code', 'codex')).toMatchObject([{ title: 'AGENTS.md', change: 'cut' }]);
});

test('an upgrade needs no git', () => {
  const folder = scratch({ ...FILES, 'TOOLS.md': 'A saw.\n' });
  const { stdout, status } = diff(folder, 'harness:openclaw@2026.9.6');
  expect(stdout).toMatch(/Lost +TOOLS\.md.*Upgrade +AGENTS\.md fits .* has 70 of 20,000 /s);
  expect(stdout).not.toContain('New warning');
  expect(status).toBe(0);
});

describe('exits with 2 and the cause', () => {
  const noGit = () => ({ ...committed(), env: { PATH: scratch({}).root } });
  const noRepository = () => ({ ...scratch(FILES), env: { PATH: process.env.PATH } });
  test.each([
    ['git:nowhere', committed, /"nowhere" is not a commit/],
    ['git:--output=x', committed, /"--output=x" is not a commit/],
    ['git:HEAD..HEAD', committed, /is not a commit/],
    ['git:HEAD:SOUL.md', committed, /is not a commit/],
    ['git:HEAD', () => withGit(scratch(FILES)), /no commits yet/],
    ['git:HEAD', noRepository, /is not in a git repository/],
    ['git:HEAD', noGit, /Git is not installed/],
    ['HEAD', committed, /Expected git:REF/],
  ])('%s (%#)', (against, make, message) => {
    const { status, stdout, stderr } = diff(make(), against);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
  });
});

test("a revision's file that is not UTF-8 is counted by its own bytes", () => {
  // Within Codex's 32 KiB as saved, and over it once each é has become U+FFFD.
  const text = 'Caf\xE9 first.\n'.repeat(2700);
  const folder = committed({ 'AGENTS.md': Buffer.from(text, 'latin1') });
  folder.write('AGENTS.md', Buffer.from(`${text}Then tea.\n`, 'latin1'));
  const { patch } = json(folder, 'git:HEAD', '--harness', 'codex');
  expect(patch.match(/^[+-](?![+-]).*/gm)).toEqual(['+Then tea.']);
});
