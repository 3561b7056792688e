// The installed package, as a user meets it. `run.mjs` copies this file beside the installation and
// the example, so it can import only Node's own modules.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';

const isWindows = process.platform === 'win32';
const onWindows = { skip: !isWindows };
const BOUNDARY = '<!-- OPENCLAW_CACHE_BOUNDARY -->';
const STAMP = 'Last updated: 2026-03-04 09:15';

const read = (...names) => fs.readFileSync(path.join(...names), 'utf8');
const installed = path.resolve('node_modules/prompt-inspector');
const manifest = JSON.parse(read(installed, 'package.json'));
const cli = path.join(installed, manifest.bin['prompt-inspector']);

const home = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'prompt-inspector-')));
const env = { HOME: home, USERPROFILE: home, PATH: path.dirname(process.execPath) };
after(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
console.log(`Node ${process.version} on ${process.platform}`);

function folderWith(files) {
  const folder = fs.mkdtempSync(path.join(home, 'my agent-'));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  return folder;
}

function example() {
  const folder = folderWith({});
  fs.cpSync('example', folder, { recursive: true });
  return folder;
}

/** A crash also exits with 1, so every caller checks the output too. */
function run(expectedStatus, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], {
    cwd: home,
    env,
    encoding: 'utf8',
  });
  assert.equal(status, expectedStatus, stdout + stderr);
  return expectedStatus === 2 ? stderr : stdout;
}

const check = (status, ...args) => JSON.parse(run(status, 'check', '--format', 'json', ...args));
const withDrive = (file, change) => file.replace(/^[a-z]:/i, change);

/** As VS Code spells it: on Windows, `file:///c%3A/…`. */
const uriOf = (file) =>
  pathToFileURL(file).href.replace(
    /^file:\/\/\/(\w):/,
    (_, drive) => `file:///${drive.toLowerCase()}%3A`,
  );

function startServer(t) {
  const child = spawn(process.execPath, [cli, 'lsp', '--stdio'], { cwd: home, env });
  const exited = once(child, 'exit');
  t.after(() => (child.kill(), exited));
  const messages = new EventEmitter();
  let unread = Buffer.alloc(0);
  child.stdout.on('data', (data) => {
    unread = Buffer.concat([unread, data]);
    for (;;) {
      const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString()) ?? [];
      const end = header ? header.length + Number(length) : Infinity;
      if (unread.length < end) return;
      const message = JSON.parse(unread.subarray(header.length, end));
      unread = unread.subarray(end);
      messages.emit('message', message);
    }
  });
  const next = (matches) =>
    new Promise((resolve, reject) => {
      messages.on('message', (message) => matches(message) && resolve(message));
      exited.then(([code]) => reject(new Error(`The server exited with ${code}.`)));
    });
  function send(message) {
    const json = JSON.stringify({ jsonrpc: '2.0', ...message });
    child.stdin.write(`Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`);
  }
  const notify = (method, params, id) => send({ id, method, params });
  async function answer(wanted, result) {
    const { id, params } = await next(({ method }) => method === wanted);
    send({ id, result });
    return params;
  }
  async function request(method, params) {
    notify(method, params, method);
    const { result, error } = await next(({ id }) => id === method);
    assert.equal(error, undefined);
    return result;
  }
  const diagnostics = async (uri, version) =>
    (await next(({ params }) => params?.uri === uri && params.version === version)).params
      .diagnostics;
  return { notify, request, answer, diagnostics, exited };
}

function applyEdits({ textDocument, edits }) {
  const file = fileURLToPath(textDocument.uri);
  let text = read(file);
  const offsetOf = ({ line, character }) => text.split(/(?<=\n)/, line).join('').length + character;
  const splices = edits.map(({ range, newText }) => [
    offsetOf(range.start),
    offsetOf(range.end),
    newText,
  ]);
  for (const [start, end, newText] of splices.sort((a, b) => a[0] - b[0]).reverse()) {
    text = text.slice(0, start) + newText + text.slice(end);
  }
  fs.writeFileSync(file, text);
}

test('the command that npm links starts', { skip: isWindows }, () => {
  const options = { env, encoding: 'utf8' };
  const { stdout } = spawnSync('node_modules/.bin/prompt-inspector', ['--version'], options);
  assert.equal(stdout.trim(), manifest.version);
});

test('inspect counts the tokens of each file', () => {
  assert.match(run(0, 'inspect', example()), /^OpenClaw .*AGENTS\.md +340 .*cache boundary/s);
});

test('render prints the prompt, with its cut', () => {
  const prompt = run(0, 'render', example());
  assert.match(prompt, /that still waits for an answer.*OPENCLAW_CACHE_BOUNDARY/s);
  assert.match(prompt, /write to t\n\[\.\.\.truncated/);
});

test('check exits with 0 when clean, 1 for findings and 2 when it cannot run', () => {
  assert.deepEqual(check(0, folderWith({ 'SOUL.md': 'Be kind.\n' })).diagnostics, []);
  assert.match(run(1, 'check', example()), /AGENTS\.md:26:1: error: .*\[truncated\]/);
  assert.match(run(2, 'check', folderWith({})), /instruction files/);
});

test('check --fix mends the example', () => {
  const folder = example();
  const { fixed } = check(1, '--fix', '--unsafe-fixes', folder);
  assert.deepEqual(fixed.map(({ code }) => code).sort(), ['dropped', 'not-loaded', 'truncated']);
  assert.equal(
    read(folder, 'openclaw.json'),
    read('example/openclaw.json')
      .replace('{ "default": true }', '{ "bootstrapMaxChars": 2000, "default": true }')
      .replace('"bootstrapTotalMaxChars": 700', '"bootstrapTotalMaxChars": 1000'),
  );
  assert.equal(
    read(folder, 'workspace/AGENTS.md'),
    [
      read('example/workspace/AGENTS.md'),
      '## Tools\n',
      '### Local notes (migrated from TOOLS.md)\n',
      read('example/workspace/TOOLS.md'),
    ].join('\n'),
  );
  assert.deepEqual(
    fs.readdirSync(path.join(folder, 'workspace')),
    fs.readdirSync('example/workspace').filter((name) => name !== 'TOOLS.md'),
  );
});

test('a name in another letter case is reported, and renamed', () => {
  const folder = folderWith({ 'SOUL.md': 'Be kind.\n', 'Memory.md': 'The gate sticks.\n' });
  assert.deepEqual(
    check(1, folder).diagnostics.map((found) => [found.code, found.path]),
    [['not-loaded', path.join(folder, 'Memory.md')]],
  );
  assert.match(check(0, '--fix', folder).fixed[0].title, /^Rename to MEMORY\.md/);
  assert.deepEqual(fs.readdirSync(folder).sort(), ['MEMORY.md', 'SOUL.md']);
  assert.match(run(0, 'render', folder), /MEMORY\.md\nThe gate sticks\./);
});

test('a file that the harness opens by name loads in any letter case', onWindows, () => {
  const folder = folderWith({ 'IDENTITY.md': 'Heron\n', 'soul.md': 'Be kind.\n' });
  assert.deepEqual(check(0, folder).diagnostics, []);
  assert.match(run(0, 'render', folder), /SOUL\.md\nBe kind\./);
});

test('c: and C: are one drive', onWindows, () => {
  const folder = example();
  const lower = (file) => withDrive(file, (drive) => drive.toLowerCase());
  assert.notEqual(lower(folder), folder);
  assert.deepEqual(check(1, lower(folder)), check(1, folder));

  const workspace = path.join(folder, 'workspace');
  const config = `config=${lower(path.join(folder, 'openclaw.json'))}`;
  assert.deepEqual(check(1, workspace, '--set', config), check(1, workspace));
});

test(
  'the server initializes, and its quick fix clears the finding',
  { timeout: 120_000 },
  async (t) => {
    const text = `# Soul\n\nBe kind.\n\n${STAMP}\n`;
    const folder = folderWith({ 'SOUL.md': text, 'MEMORY.md': 'The gate sticks.\n' });
    const uri = uriOf(path.join(folder, 'SOUL.md'));
    if (isWindows) assert.match(uri, /^file:\/\/\/[a-z]%3A\//);

    const server = startServer(t);
    const { capabilities } = await server.request('initialize', {
      processId: null,
      rootUri: uriOf(folder),
      capabilities: {
        workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
        textDocument: {
          codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
        },
      },
    });
    assert.ok(capabilities.codeActionProvider);
    server.notify('initialized', {});
    server.notify('textDocument/didOpen', {
      textDocument: { uri, languageId: 'markdown', version: 1, text },
    });
    const diagnostics = await server.diagnostics(uri, 1);
    assert.deepEqual(
      diagnostics.map(({ code }) => code),
      ['volatile-in-stable'],
    );

    const actions = await server.request('textDocument/codeAction', {
      textDocument: { uri },
      range: diagnostics[0].range,
      context: { diagnostics },
    });
    const { command } = actions.find(({ title }) => title.startsWith('Move below'));
    const [{ edit }] = await Promise.all([
      server.answer('workspace/applyEdit', { applied: true }),
      server.request('workspace/executeCommand', command),
    ]);
    const { documentChanges } = edit;
    // An editor finds its open document only under its own spelling.
    assert.equal(
      documentChanges.find((each) => each.textDocument.uri === uri).textDocument.version,
      1,
    );
    documentChanges.forEach(applyEdits);
    assert.equal(read(folder, 'SOUL.md'), '# Soul\n\nBe kind.\n');
    assert.match(
      read(folder, 'MEMORY.md'),
      new RegExp(`^The gate sticks.\n+${BOUNDARY}\n.*${STAMP}\n$`, 's'),
    );

    server.notify('textDocument/didChange', {
      textDocument: { uri, version: 2 },
      contentChanges: [{ text: read(folder, 'SOUL.md') }],
    });
    assert.deepEqual(await server.diagnostics(uri, 2), []);
    await server.request('shutdown');
    server.notify('exit');
    assert.deepEqual(await server.exited, [0, null]);
  },
);
