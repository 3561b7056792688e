import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { dateOf, prose, times } from '../support/history.mjs';
import { commitAll } from '../support/lives.mjs';
import { withGit } from '../support/repository.mjs';
import { CLI, scratch } from '../support/scratch.mjs';

const stamped = (n, prefix = '') => ({
  [`${prefix}SOUL.md`]: `# Soul\n\n${prose(20, 'voice')}`,
  [`${prefix}MEMORY.md`]: `# Memory\n\nLast updated: ${dateOf(n)} \u001b[2J\n\n${prose(60, 'people')}`,
});

function run({ root, env }, ...args) {
  const options = {
    cwd: root,
    env: { ...env, PATH: env.PATH ?? process.env.PATH },
    encoding: 'utf8',
  };
  return spawnSync(process.execPath, [CLI, ...args], options);
}
const json = (...args) => JSON.parse(run(...args).stdout);
const codesIn = ({ diagnostics }) => diagnostics.map(({ code }) => code);

function lived(revisions) {
  const folder = scratch({});
  commitAll(folder.root, revisions);
  return folder;
}

test('cache prints the plan and changes nothing; --apply keeps the cache from then on', () => {
  const folder = lived(times(13, stamped));
  const { stdout, status } = run(folder, 'cache', '--price', '5');
  expect(stdout).toMatch(
    /^Edits cost the cache about 30 misses.*a month.*changed 12 times in 13 commits.*lower bound.*1\. MEMORY\.md › Last updated.*12 of the last 12 changes would have kept.*at your price.*--apply/s,
  );
  expect([status, stdout.includes('\u001b')]).toEqual([0, false]);
  expect(fs.readFileSync(folder.at('MEMORY.md'), 'utf8')).toBe(stamped(12)['MEMORY.md']);

  expect(json(folder, 'cache', '--apply', '--json').saved).toEqual([folder.at('MEMORY.md')]);
  const stable = run(folder, 'render', '--zone', 'stable').stdout;
  const moved = fs.readFileSync(folder.at('MEMORY.md'), 'utf8');
  folder.write('MEMORY.md', moved.replace(dateOf(12), 'a later day'));
  expect(run(folder, 'render', '--zone', 'stable').stdout).toBe(stable);
  expect(json(folder, 'cache', '--apply', '--json')).toMatchObject({ saved: [], diagnostics: [] });
});

test('a workspace in a subfolder counts only its own commits', () => {
  const folder = lived(
    times(12, (n) => (n % 2 ? { 'other.txt': `${n}` } : stamped(n, 'my [agent]/'))),
  );
  expect(json(folder, 'cache', 'my [agent]', '--json').history).toMatchObject({
    commits: 6,
    changes: 5,
  });
});

test('check reads the history, unless it is told not to', () => {
  const folder = lived(times(8, stamped));
  expect(json(folder, 'check', '--format', 'json').diagnostics).toMatchObject([
    {
      code: 'volatile-in-stable',
      message: expect.stringContaining('rewritten in 7 of the last 7'),
    },
  ]);
  expect(codesIn(json(folder, 'check', '--format', 'json', '--no-history'))).toEqual([
    'volatile-in-stable',
  ]);

  const quiet = lived(
    times(25, (n) => ({ ...stamped(0), 'MEMORY.md': `${stamped(0)['MEMORY.md']}Note ${n}.\n` })),
  );
  expect(run(quiet, 'check', '--fix')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^0 fixed/),
  });
});

test('commits to other files use up nothing, and inspect agrees with check', () => {
  const folder = lived([
    ...times(8, stamped),
    ...times(205, (n) => ({ 'memory/tick.md': `${n}` })),
  ]);
  expect(json(folder, 'cache', '--json').history).toMatchObject({ commits: 8, changes: 7 });
  const messagesOf = (...args) => json(folder, ...args).diagnostics.map(({ message }) => message);
  expect(messagesOf('inspect', '--json')).toEqual([expect.stringContaining('7 of the last 7')]);
  expect(messagesOf('check', '--format', 'json')).toEqual(messagesOf('inspect', '--json'));
});

test('a skill that came and went between other commits counts', () => {
  const skill = (name) => ({
    [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: d\n---\n`,
  });
  const folder = withGit(lived([{ ...stamped(0), ...skill('kept') }, skill('gone')]));
  folder.git('rm', '-r', 'skills/gone');
  folder.commit();
  expect(json(folder, 'cache', '--json').history.changes).toBe(2);
});

test('with files that are read once, only cache reads the history, former imports included', () => {
  const folder = lived([
    { 'CLAUDE.md': '@docs/a.md\n', 'docs/a.md': 'Plans.' },
    ...times(6, (n) => ({ 'docs/a.md': `## Plans\n\nPaint ${'it '.repeat(n)}\n` })),
    ...times(8, (n) => ({ 'CLAUDE.md': `## Work\n\nSand ${'it '.repeat(n)}\n` })),
  ]);
  expect(json(folder, 'cache', '--json').history.changes).toBe(14);
  expect(codesIn(json(folder, 'check', '--format', 'json'))).toEqual([]);
});

function filtered() {
  const folder = lived(times(8, stamped));
  folder.write('.gitattributes', 'MEMORY.md filter=git-crypt\n');
  return folder;
}

function ownedByAnother() {
  const folder = lived(times(8, stamped));
  const env = { ...folder.env, GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_NOSYSTEM: '1' };
  return { ...folder, env };
}

test.each([
  [/MEMORY\.md through the filter "git-crypt".*\.gitattributes/, filtered],
  [/run: git config --global --add safe\.directory \S/, ownedByAnother],
])('cache and check say %s, and count nothing', (cure, make) => {
  const folder = make();
  expect(json(folder, 'cache', '--json')).toMatchObject({
    history: { commits: 0 },
    notes: [expect.stringMatching(cure)],
  });
  expect(run(folder, 'check').stderr).toMatch(cure);
});

function shallow() {
  const [origin, folder] = [lived(times(8, stamped)), scratch({})];
  execFileSync('git', [
    'clone',
    '--quiet',
    '--depth=1',
    pathToFileURL(origin.root).href,
    folder.root,
  ]);
  return folder;
}

function damaged() {
  const folder = withGit(scratch(stamped(0)));
  folder.commit();
  const id = folder.git('rev-parse', 'HEAD:SOUL.md');
  fs.rmSync(folder.at(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`), { force: true });
  return folder;
}

const withoutGit = (folder) => ({ ...folder, env: { ...folder.env, PATH: folder.root } });

test.each([
  ['is not in a git repository', () => scratch(stamped(0))],
  ['has no commits yet', () => withGit(scratch(stamped(0)))],
  ['is a shallow clone', shallow],
  ['does not have the object', damaged],
  ['Git is not installed', () => withoutGit(lived(times(8, stamped)))],
])('a workspace that "%s" gets that message and the pattern findings', (message, make) => {
  const { stdout, stderr, status } = run(make(), 'cache', '--apply');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toContain(message);
  expect(stdout).toContain('[volatile-in-stable]');
});

test('a price that is no number is refused', () => {
  expect(run(scratch(stamped(0)), 'cache', '--price', 'cheap')).toMatchObject({
    status: 2,
    stderr: 'error: cache.price must be a number, 0 or more.\n',
  });
});
