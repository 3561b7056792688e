import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { annotation } from '../server/src/cli/github';
import { sarifLog } from '../server/src/cli/sarif';
import { CLI, scratch } from './support/scratch.mjs';
import { STAMP } from './support/workspace.mjs';

const HEALTHY = { 'SOUL.md': 'Be kind.\n' };
const NESTED = { '.git': '', 'a, b 100%/SOUL.md': `Be kind.\n${STAMP}\n` };

/** Runs from the folder that it checks, which need not be the top of the repository. */
function check({ at, env }, folder, ...args) {
  const options = { cwd: at(folder), env, encoding: 'utf8' };
  return spawnSync(process.execPath, [CLI, 'check', '--no-history', ...args], options);
}

const diagnostic = (fields) => ({
  code: 'truncated',
  severity: 'error',
  message: 'Cut.',
  path: '/repo/SOUL.md',
  range: { start: { line: 0, character: 0 }, end: { line: 2, character: 4 } },
  ...fields,
});

describe('--format sarif', () => {
  const resultOf = (fields) => sarifLog([diagnostic(fields)], '/repo').runs[0].results[0];

  test('places a finding in the repository, and explains its rule', () => {
    const folder = scratch(NESTED);
    const { stdout, status } = check(folder, 'a, b 100%', '--format', 'sarif');
    const [{ tool, results, originalUriBaseIds }] = JSON.parse(stdout).runs;
    expect(results).toMatchObject([{ ruleId: 'volatile-in-stable', level: 'warning' }]);
    expect(results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'a%2C%20b%20100%25/SOUL.md', uriBaseId: '%SRCROOT%' },
      region: { startLine: 2, startColumn: 1, endLine: 2, endColumn: STAMP.length + 1 },
    });
    expect(originalUriBaseIds['%SRCROOT%'].uri).toBe(`${pathToFileURL(folder.root)}/`);
    expect(tool.driver.rules).toMatchObject([
      {
        id: 'volatile-in-stable',
        shortDescription: { text: expect.stringMatching(/^Text above the cache boundary[^.]+\.$/) },
        helpUri: expect.stringMatching(/^file:.*\/docs\/diagnostics\.md#L\d+$/),
        help: { text: expect.stringMatching(/^Text above the cache boundary(?![^]*^## )/m) },
      },
    ]);
    expect(status).toBe(1);
  });

  test('keeps what --fix did out of the log', () => {
    const folder = scratch({ ...HEALTHY, 'memory.md': 'The gate sticks.\n' });
    const { stdout, stderr, status } = check(folder, '.', '--format', 'sarif', '--fix');
    expect([JSON.parse(stdout).runs[0].results, status]).toEqual([[], 0]);
    expect(stderr).toContain('1 fixed');
  });

  test("lets a user's text be no placeholder and no link", () => {
    expect(resultOf({ message: '{0} [a](b)' }).message.text).toBe('{{0}} \\[a\\](b)');
  });

  test('names a file outside the repository in full', () => {
    const path = '/repository/openclaw.json';
    expect(resultOf({ path }).locations[0].physicalLocation.artifactLocation).toEqual({
      uri: pathToFileURL(path).href,
    });
  });
});

describe('--format github', () => {
  test('places a finding in the repository', () => {
    const { stdout, status } = check(scratch(NESTED), 'a, b 100%', '--format', 'github');
    expect(stdout.split('\n')).toEqual([
      expect.stringContaining(
        '::warning title=Prompt Inspector (volatile-in-stable),file=a%2C b 100%25/SOUL.md,line=2,endLine=2,col=1,endColumn=31::a, b 100%25/SOUL.md:2:1: Each change here',
      ),
      'Checked OpenClaw.',
      '0 errors, 1 warning, 0 notes.',
      '',
    ]);
    expect(status).toBe(1);
  });

  test("lets a user's text start no command", () => {
    const fields = { path: '/repo/a\n::b.md', message: 'x\r\n::error::%0A' };
    expect(annotation(diagnostic(fields), '/repo')).toBe(
      '::error title=Prompt Inspector (truncated),file=a%0A%3A%3Ab.md,line=1,endLine=3::a\\u000a::b.md:1:1: x\\u000d\\u000a::error::%250A',
    );
  });

  test('marks no lines for a file outside the repository', () => {
    expect(annotation(diagnostic({ path: '/home/openclaw.json' }), '/repo')).toBe(
      '::error title=Prompt Inspector (truncated)::/home/openclaw.json:1:1: Cut.',
    );
  });
});

test.each([
  ['text', 'stderr'],
  ['json', 'stderr'],
  ['sarif', 'stderr'],
  ['github', 'stdout'],
])('--format %s says on %s that a release is newer than those checked', (format, stream) => {
  const config = JSON.stringify({ meta: { lastTouchedVersion: '2099.1.1' } });
  const result = check(scratch({ ...HEALTHY, 'openclaw.json': config }), '.', '--format', format);
  expect(result[stream]).toMatch(/^(note: |::notice::)OpenClaw 2099\.1\.1 is newer than/);
  expect(result.status).toBe(0);
});

test.for([
  ['sarif', '"uri": "docs/guide.md"'],
  ['github', 'file=docs/guide.md,'],
])('--format %s names the file behind a link', ([format, expected]) => {
  const folder = scratch({ '.git/HEAD': '', 'docs/guide.md': '@gone.md\n' });
  symlinkSync('docs/guide.md', folder.at('CLAUDE.md'));
  expect(check(folder, '.', '--format', format).stdout).toContain(expected);
});
