import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CODES } from '../server/src/core/model/finding';
import { CLI, PROJECT, scratch } from './support/scratch.mjs';
import { BOUNDARY, numbered, STAMP } from './support/workspace.mjs';

const HEALTHY = { 'AGENTS.md': 'Ask first.\n', 'SOUL.md': 'Be kind.\n', 'IDENTITY.md': 'Heron\n' };

const runIn = ({ root, env }, ...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd: root, env, encoding: 'utf8' });
const run = (files, ...args) => runIn(scratch(files), ...args);

describe('inspect', () => {
  test('is the default, and draws the sections around the boundary', () => {
    const { stdout, status } = run(HEALTHY);
    expect(stdout).toMatch(
      /Stable.*AGENTS\.md +3 .*of 20,000 characters.*cache boundary.*Volatile.*No findings/s,
    );
    expect(status).toBe(0);
  });

  test('--json has the documented shape', () => {
    const folder = scratch({ ...HEALTHY, 'SOUL.md': numbered(50) });
    const report = JSON.parse(
      runIn(
        folder,
        'inspect',
        '.',
        '--json',
        '--set',
        'bootstrapMaxChars=400',
        '--harness',
        'openclaw@2026.7.35',
      ).stdout,
    );
    expect(report).toMatchObject({
      schemaVersion: 1,
      harness: { id: 'openclaw', version: '2026.7.35', reason: expect.any(String) },
      diagnostics: [{ code: 'truncated', severity: 'error', path: folder.at('SOUL.md') }],
      totals: {
        stableTokens: expect.any(Number),
        volatileTokens: expect.any(Number),
        fingerprint: expect.stringMatching(/^[\da-f]{12}$/),
      },
    });
    const section = report.sections.find(({ title }) => title === 'SOUL.md');
    expect(section).toMatchObject({
      zone: 'stable',
      status: 'truncated',
      lost: [{ start: expect.any(Number) }],
    });
    const kept = numbered(50).slice(0, section.lost[0].start).split('\n');
    expect(report.diagnostics[0].range.start).toEqual({
      line: kept.length - 1,
      character: kept.at(-1).length,
    });
    expect(report.sections[0]).toMatchObject({ path: null, status: 'builtin', text: null });
  });
});

test('render prints the prompt and nothing else', () => {
  const folder = scratch({ ...HEALTHY, 'MEMORY.md': `Old.\n${BOUNDARY}\nNew.` });
  const [whole, stable, volatile] = [[], ['--zone', 'stable'], ['--zone', 'volatile']].map(
    (flags) => runIn(folder, 'render', ...flags),
  );
  expect(stable.stdout.endsWith(`## ${folder.at('MEMORY.md')}\nOld.`)).toBe(true);
  expect(whole.stdout).toBe(`${stable.stdout}\n${BOUNDARY}\n${volatile.stdout}`);
  expect(whole.stderr).toBe('');
  expect(runIn(folder, 'render', '--session', 'subagent').stdout).not.toContain('Be kind.');
});

describe('check', () => {
  test('exits with 0 for notes alone, and with 1 for a warning', () => {
    expect(run({ ...HEALTHY, 'SOUL.md': 'a'.repeat(19_000) }, 'check').status).toBe(0);
    const { status, stdout } = run({ ...HEALTHY, 'SOUL.md': `Be kind.\n${STAMP}` }, 'check');
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/^SOUL\.md:2:1: warning: .* \[volatile-in-stable\]\n/),
    ]);
  });

  test.each([
    [['nowhere'], /nowhere does not exist/],
    [['SOUL.md'], /is not a folder/],
    [['--harness', 'other'], /no harness "other"/],
    [['--harness', 'openclaw@soon'], /not a release/],
    [['--agent', 'nobody'], /no agent "nobody"/],
    [['--session', 'party'], /Allowed choices/],
    [['--set', 'bootstrapMaxChars'], /KEY=VALUE/],
    [['--set', 'bootstrapMaxChars=many'], /positive number/],
    [['--format', 'xml'], /Allowed choices/],
  ])('exits with 2 for %j, and says why', (args, cause) => {
    expect(run(HEALTHY, 'check', ...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  });

  test('exits with 2 where there is nothing to check', () => {
    expect(run({}, 'check')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no instruction files'),
    });
  });

  test('runs without the tokenizer', () => {
    const folder = scratch(HEALTHY);
    const filter = (file) => !file.endsWith('_base.json');
    fs.cpSync(path.dirname(CLI), folder.at('dist'), { recursive: true, filter });
    const status = (command) =>
      spawnSync(process.execPath, ['dist/cli.js', command], { cwd: folder.root, env: folder.env })
        .status;
    expect([status('check'), status('render'), status('inspect')]).toEqual([0, 0, 2]);
  });

  test("keeps a user's control characters away from the terminal", () => {
    const { stdout } = run(
      { 'SOUL.md': `${numbered(20)}## \u001B[2JGone\n${numbered(20)}` },
      'check',
      '--set',
      'bootstrapMaxChars=300',
    );
    expect(stdout).toContain('"\\u001b[2JGone"');
  });

  test.skipIf(process.platform === 'win32')(
    'names a link, a hard link and a pipe without reading them',
    () => {
      const folder = scratch({ 'SOUL.md': 'Be kind.', 'notes.txt': 'Notes.' });
      fs.symlinkSync('USER.md', folder.at('USER.md'));
      fs.linkSync(folder.at('notes.txt'), folder.at('AGENTS.md'));
      spawnSync('mkfifo', [folder.at('MEMORY.md')]);
      expect(runIn(folder, 'check').stdout).toMatch(
        /AGENTS\.md.*hard link.*MEMORY\.md.*not a regular file.*USER\.md.*link to nothing/s,
      );
    },
  );

  test('finds every code that OpenClaw has in the example', () => {
    const { stdout } = run({}, 'check', path.join(PROJECT, 'media', 'example'), '--format', 'json');
    const others = [
      'frequently-edited',
      'broken-import',
      'dead-pointer',
      'sent-twice',
      'unknown-variable',
      'preset-replaced',
      'not-mirrored',
      'invalid-config',
    ];
    const { schemaVersion, diagnostics } = JSON.parse(stdout);
    expect([schemaVersion, new Set(diagnostics.map(({ code }) => code))]).toEqual([
      1,
      new Set(CODES.filter((code) => !others.includes(code))),
    ]);
  });
});
