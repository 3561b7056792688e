// `record`, with a fake program in place of Gemini CLI.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { eventually, startEditor } from './support/editor.mjs';
import { CLI, scratch } from './support/scratch.mjs';

const SECRET = 'not-to-be-carried-over';
const SETTINGS = JSON.stringify({
  model: { name: 'gemini-orchard' },
  hooks: { SessionStart: [{ hooks: [{ type: 'command', command: SECRET }] }] },
  mcpServers: { pump: { command: SECRET } },
  tools: { discoveryCommand: SECRET, exclude: ['web_fetch'] },
});
const FILES = {
  '.git/HEAD': '',
  '.env': `TOKEN=${SECRET}\n`,
  '.gemini/settings.json': SETTINGS,
  'GEMINI.md': 'Prune in winter.\n',
  'src/pear.js': SECRET,
  '../.gemini/settings.json': SETTINGS,
  '../.gemini/oauth_creds.json': SECRET,
  '../.gemini/extensions/pump/gemini-extension.json': `{"name": "pump", "version": "1", "mcpServers": "${SECRET}"}`,
  '../.gemini/extensions/pump/GEMINI.md': `Water daily. ${SECRET}`,
};

/** It notes what it was given, and then does as `ending` says. */
const fake = (report, ending) => `#!${process.execPath}
const fs = require('node:fs');
const root = require('node:path').dirname(process.env.TMPDIR);
const files = Object.fromEntries(
  fs.readdirSync(root, { recursive: true })
    .filter((name) => fs.statSync(root + '/' + name).isFile())
    .map((name) => ['/' + name, fs.readFileSync(root + '/' + name, 'utf8')]),
);
const child = require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { stdio: 'ignore' });
const given = { root, files, env: process.env, mode: fs.statSync(root).mode, pids: [process.pid, child.pid] };
fs.writeFileSync('${report}.tmp', JSON.stringify(given));
fs.renameSync('${report}.tmp', '${report}');
const post = (body) => fetch(process.env.GOOGLE_GEMINI_BASE_URL, { method: 'POST', body: JSON.stringify(body) });
${ending}`;

const SENDS = `
const file = process.cwd() + '/GEMINI.md';
const context = ['<session_context>', 'A fine day.', '<loaded_context>', '<project_context>',
  '--- Context from: ' + file + ' ---', fs.readFileSync(file, 'utf8').trim(), '--- End of Context from: ' + file + ' ---',
  '</project_context>', '</loaded_context>', '</session_context>'].join('\\n');
const system = (text) => ({ parts: [{ text }] });
post({ systemInstruction: system('Pick a model.') }).then(() => post({
  systemInstruction: system('You tend an orchard.'),
  contents: [{ role: 'user', parts: [{ text: context }, { text: 'first-words' }] }],
  tools: [],
}));`;

function machine(ending, { files = FILES, bin = '../bin' } = {}) {
  const folder = scratch(files);
  const [report, temporary] = [folder.at('../report.json'), folder.at('../tmp')];
  fs.mkdirSync(temporary);
  if (ending !== undefined) {
    folder.write(`${bin}/gemini`, fake(report, ending));
    fs.chmodSync(folder.at(`${bin}/gemini`), 0o755);
  }
  function start(...args) {
    const env = { ...folder.env, PATH: folder.at(bin), TMPDIR: temporary, GEMINI_API_KEY: SECRET };
    const child = spawn(process.execPath, [CLI, ...args, '--harness', 'gemini-cli'], {
      cwd: folder.root,
      env,
    });
    const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { child, done: done.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) };
  }
  const captures = folder.at('../.local/state/prompt-inspector/captures');
  return {
    ...folder,
    start,
    run: (...args) => start(...args).done,
    hasRun: () => fs.existsSync(report),
    given: () => JSON.parse(fs.readFileSync(report, 'utf8')),
    recordings: () =>
      fs.existsSync(captures)
        ? fs.readdirSync(captures).map((name) => path.join(captures, name))
        : [],
  };
}

/** A process that has ended stays listed where nothing collects it. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return (
      process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
    );
  } catch {
    return false;
  }
}

async function expectNothingLeft({ given }) {
  expect(fs.existsSync(given().root)).toBe(false);
  await eventually(() => expect(given().pids.filter(isRunning)).toEqual([]));
}

describe.skipIf(process.platform === 'win32')('record', () => {
  test('says what it runs, and keeps a private capture that the other commands use', async () => {
    const here = machine(SENDS);
    const { status, stdout, stderr } = await here.run('record');
    expect(status, stderr).toBe(0);
    expect(stdout).toContain(`This runs ${here.at('../bin/gemini')} -e none -p hello once.`);
    expect(stdout + stderr).toContain('headless');
    await expectNothingLeft(here);

    const [recording] = here.recordings();
    expect(fs.statSync(recording).mode & 0o777).toBe(0o600);
    const kept = fs.readFileSync(recording, 'utf8');
    for (const unwanted of ['first-words', 'Pick a model', here.given().root])
      expect(kept).not.toContain(unwanted);

    const verified = await here.run('verify', '--json');
    expect(JSON.parse(verified.stdout)).toMatchObject({
      status: 'matches',
      compared: 1,
      leftOut: [expect.stringContaining('pump')],
    });
    here.write('GEMINI.md', 'Prune in March.\n');
    expect((await here.run('render')).stdout).toMatch(/^You tend an orchard\.[^]*Prune in March/);
    // It was made with the core prompt, so it says nothing of a run with another.
    const replaced = await here.run('verify', '--set', 'env={"GEMINI_SYSTEM_MD":"GEMINI.md"}');
    expect([replaced.status, replaced.stderr]).toEqual([
      2,
      expect.stringContaining('no real prompt'),
    ]);
  });

  test("gives the program no key, hook, server or source code, and changes no file of the user's", async () => {
    const files = {
      ...FILES,
      'GEMINI.md': 'See @.env and @.gemini/settings.json and @docs/soil.md\n',
      'docs/soil.md': 'Loam.',
    };
    const here = machine(`fs.writeFileSync('GEMINI.md', 'Overwritten.');${SENDS}`, { files });
    expect((await here.run('record')).status).toBe(0);
    const given = here.given();
    expect(JSON.stringify(given)).not.toContain(SECRET);
    expect(given.mode & 0o777).toBe(0o700);
    expect(given.env.HOME).toBe(given.root + here.env.HOME);
    expect(given.env.GOOGLE_GEMINI_BASE_URL).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(given.files).toMatchObject({
      [here.at('docs/soil.md')]: 'Loam.',
      [here.at('src/pear.js')]: '',
    });
    expect(JSON.parse(given.files[here.at('../.gemini/settings.json')])).toMatchObject({
      model: { name: 'gemini-orchard' },
      tools: { exclude: ['web_fetch'] },
    });
    for (const [name, content] of Object.entries(files))
      expect(fs.readFileSync(here.at(name), 'utf8')).toBe(content);
    expect(fs.readdirSync(here.at('../.gemini')).sort()).toEqual([
      'extensions',
      'oauth_creds.json',
      'settings.json',
    ]);
  });

  test('a linked file keeps its text, and the link leads to the copy', async () => {
    const here = machine(`fs.appendFileSync('GEMINI.md', '!');${SENDS}`, {
      files: { '.git/HEAD': '', 'docs/rules.md': 'Mulch.' },
    });
    fs.symlinkSync('docs/rules.md', here.at('GEMINI.md'));
    expect((await here.run('record')).status).toBe(0);
    expect(here.given().files[here.at('GEMINI.md')]).toBe('Mulch.');
    expect(fs.readFileSync(here.at('docs/rules.md'), 'utf8')).toBe('Mulch.');
  });

  test.each([
    ['is missing', undefined, '../bin'],
    ['is in the workspace', SENDS, 'node_modules/.bin'],
  ])('runs nothing when the program %s', async (_, ending, bin) => {
    const here = machine(ending, { bin });
    const { status, stderr } = await here.run('record');
    expect([status, here.hasRun()]).toEqual([2, false]);
    expect(stderr).toContain('There is no "gemini" on PATH outside this workspace');
  });

  test('nor when a link on PATH leads into the workspace', async () => {
    const here = machine(undefined, { files: { ...FILES, '../bin/other': '' } });
    here.write('tool', fake(here.at('../report.json'), SENDS));
    fs.chmodSync(here.at('tool'), 0o755);
    fs.symlinkSync(here.at('tool'), here.at('../bin/gemini'));
    expect([(await here.run('record')).status, here.hasRun()]).toEqual([2, false]);
  });

  test.each([
    [
      'fails',
      "console.error('No licence in ' + process.cwd()); process.exit(3);",
      [],
      /exit code 3 .* No licence in \S+agent/,
    ],
    ['sends nothing', '', ['--timeout', '4.02'], /sent no request within 4 seconds/],
  ])(
    'a program that %s gives a plain message, and leaves nothing',
    async (_, ending, flags, message) => {
      const here = machine(ending);
      const { status, stderr } = await here.run('record', ...flags);
      expect([status, here.recordings()]).toEqual([2, []]);
      expect(stderr).toMatch(message);
      expect(stderr).not.toContain(here.given().root);
      await expectNothingLeft(here);
    },
  );

  test('an interrupt stops it, and leaves nothing', async () => {
    const here = machine('');
    const { child, done } = here.start('record');
    await eventually(() => expect(here.hasRun()).toBe(true));
    child.kill('SIGINT');
    expect((await done).stderr).toContain('cancelled');
    expect(here.recordings()).toEqual([]);
    await expectNothingLeft(here);
  });
});

test('the language server records nothing in a workspace that is not trusted', async () => {
  const editor = await startEditor(
    { 'GEMINI.md': 'Prune.\n' },
    { initializationOptions: { isUntrusted: true } },
  );
  const outcome = await editor.request('promptInspector/record', {
    uri: editor.uriOf('GEMINI.md'),
    isConfirmed: true,
  });
  expect(outcome).toEqual({ refusal: expect.stringContaining('not trusted') });
});
