import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { MONOREPO } from './support/monorepo.mjs';
import { CLI, scratch } from './support/scratch.mjs';
import { numbered } from './support/workspace.mjs';

const DEEP = 'api/src/a/b/c';

function repository(files = MONOREPO) {
  const { root, write, env } = scratch(files);
  const run = (...args) =>
    spawnSync(process.execPath, [CLI, ...args], { cwd: root, env, encoding: 'utf8' });
  const nameOf = (file) => path.relative(root, file).replaceAll(path.sep, '/') || '.';
  const findings = (...args) =>
    JSON.parse(run('check', '--no-history', '--format=json', ...args).stdout).diagnostics.map(
      (each) =>
        `${nameOf(each.path)} ${each.code}: ${each.harnesses} in ${each.folders.map(nameOf)}`,
    );
  return { root, write, run, findings };
}

describe('check', () => {
  test('covers each chain at any depth, and reports a finding once with its folders', () => {
    expect(repository().findings('--harness=codex')).toEqual([
      `api/AGENTS.md truncated: codex in api,${DEEP}`,
      `${DEEP}/AGENTS.md dropped: codex in ${DEEP}`,
      `AGENTS.md volatile-in-stable: codex in .,api,${DEEP}`,
      `AGENTS.md near-limit: codex in api,${DEEP}`,
    ]);
  });

  test("covers Qoder's subfolders, whose settings count only for a launch there", () => {
    const files = {
      '.git/HEAD': '',
      'AGENTS.md': 'Top.',
      'api/.qoder/settings.json': '{"context": {"fileName": "TEAM.md"}}',
      'api/TEAM.md': '@gone.md',
    };
    expect(repository(files).findings('--harness=qoder')).toEqual([
      'api/TEAM.md broken-import: qoder in api',
    ]);
  });

  test('covers only a folder that is pinned', () => {
    expect(repository().findings('--harness=codex', '--set=cwd=api')).toEqual([
      'api/AGENTS.md truncated: codex in api',
      'AGENTS.md near-limit: codex in api',
      'AGENTS.md volatile-in-stable: codex in api',
    ]);
  });

  test('covers every harness with a sign, and merges what they share', () => {
    const found = repository({ ...MONOREPO, 'CLAUDE.md': '@AGENTS.md\n' }).findings();
    expect(found.filter((each) => each.startsWith('AGENTS.md'))).toEqual([
      'AGENTS.md not-loaded: gemini-cli in .',
      `AGENTS.md volatile-in-stable: codex,claude-code in .,api,${DEEP}`,
      `AGENTS.md near-limit: codex in api,${DEEP}`,
    ]);
  });

  test('names them in the text', () => {
    const { status, stdout } = repository().run('check', '--no-history');
    expect(status).toBe(1);
    expect(stdout).toContain(`Affects Codex started in api and ${DEEP}. [truncated]`);
    expect(stdout).toMatch(/^Checked Codex \(3 working folders\), Claude Code .* and Gemini CLI/m);
  });

  test("does not ask one harness for another's session", () => {
    const files = {
      'SOUL.md': 'Calm.',
      'CLAUDE.md': '@gone.md',
      '.prompt-inspector.json': '{"session":"cron"}',
    };
    expect(repository(files).findings()).toEqual(['CLAUDE.md broken-import: claude-code in .']);
  });

  test.for([
    ['an import of the shared file', { 'CLAUDE.md': '@AGENTS.md', 'web/CLAUDE.md': 'Web.' }],
    [
      'pages named after agents',
      {
        'CLAUDE.md': '@AGENTS.md',
        'GEMINI.md': '@AGENTS.md',
        'docs/agents.md': 'A page.',
        'docs/gemini.md': 'A page.',
        'docs/site/CLAUDE.md': 'Site.',
      },
    ],
    ['an ignored folder', { '.gitignore': 'tmp', 'tmp/CLAUDE.md': '@gone.md' }],
    ['an inner repository', { 'vendor/.git': '', 'vendor/CLAUDE.md': '@gone.md' }],
    [
      'fixtures',
      { '.prompt-inspector.json': '{"ignore":[{"file":"test/**"}]}', 'test/a/CLAUDE.md': 'A.' },
    ],
  ])('passes a healthy repository with %s', ([, files]) => {
    const { run } = repository({
      '.git/HEAD': '',
      '.codex/config.toml': '',
      'AGENTS.md': 'Be brief.',
      ...files,
    });
    expect(run('check', '--no-history')).toMatchObject({ status: 0 });
  });

  test('checks Codex, and says that it is a guess, when only subfolders have an AGENTS.md', () => {
    const { run, findings } = repository({ '.git/HEAD': '', 'a/b/c/d/AGENTS.md': numbered(2000) });
    expect(findings()).toEqual(['a/b/c/d/AGENTS.md truncated: codex in a/b/c/d']);
    expect(run('check')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Checked Codex (assumed; 2 working folders).'),
      stderr: expect.stringContaining('Codex is a guess'),
    });
  });

  test('refuses an agent for a harness that has none', () => {
    expect(repository().run('check', '--agent=typo').status).toBe(2);
  });

  test('--fix takes nothing from a launch in another folder', () => {
    const renamed = repository({
      '.git/HEAD': '',
      '.codex/config.toml': '',
      'agents.md': numbered(1400),
      'a/AGENTS.md': numbered(200, (n) => `Rule ${n} of this folder.\n`),
    });
    expect(renamed.run('check', '--fix').stdout).toMatch(
      /skipped: Rename.*Codex started in a would lose/,
    );
  });

  test('--fix cures a fault that only a subfolder has', () => {
    const { root, write, run, findings } = repository();
    write('../.codex/config.toml', `[projects.'${root}']\ntrust_level = 'trusted'\n`);
    run('check', '--no-history', '--harness=codex', '--fix', '--unsafe-fixes');
    expect(findings('--harness=codex').join()).not.toMatch(/truncated|dropped/);
  });
});

describe('inspect --all', () => {
  function statuses(files, ...ids) {
    const report = JSON.parse(repository(files).run('inspect', '--all', '--json').stdout);
    const of = (readers) => ids.map((id) => readers.find(({ harness }) => harness === id).status);
    return Object.fromEntries(report.files.map(({ title, readers }) => [title, of(readers)]));
  }

  test('says what each agent makes of each file', () => {
    expect(statuses(MONOREPO, 'codex', 'claude-code', 'gemini-cli')).toMatchObject({
      'AGENTS.md': ['whole', 'not-loaded', 'not-loaded'],
      'CLAUDE.md': ['not-loaded', 'whole', 'not-loaded'],
      'api/AGENTS.md': ['truncated', 'not-loaded', 'not-loaded'],
      [`${DEEP}/AGENTS.md`]: ['dropped', 'not-loaded', 'not-loaded'],
      'web/GEMINI.md': ['not-loaded', 'not-loaded', 'on-demand'],
    });
  });

  test.skipIf(process.platform === 'win32')('takes a link for the file that it leads to', () => {
    const { run, root } = repository({ 'AGENTS.md': 'Be brief.' });
    fs.symlinkSync('AGENTS.md', path.join(root, 'GEMINI.md'));
    expect(run('--all').stdout).toMatch(/^AGENTS.md\n +Gemini CLI +reads it/m);
  });

  test('asks every agent about a lone AGENTS.md', () => {
    const { stdout } = repository({ 'AGENTS.md': 'Be brief.' }).run('--all');
    expect(stdout).toMatch(/no sign.*AGENTS.md\n +OpenClaw.*Codex.* would read it, if used/s);
  });
});

test('inspect says which message each section is in, and names the other agents', () => {
  const { stdout, stderr } = repository().run('inspect', '--json');
  const own = JSON.parse(stdout).sections.filter(({ path: file, zone }) => file && zone);
  expect(own.map(({ title, message }) => [title, message])).toEqual([
    ['AGENTS.md', 'first user message'],
  ]);
  expect(stderr).toContain('For Claude Code and Gemini CLI');
});
