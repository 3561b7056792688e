// The editor has the same readers as `check`, whatever is open or being looked at.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { CLI } from '../support/scratch.mjs';
import { numbered } from '../support/workspace.mjs';

const DEEP = 'packages/a/b/c/d';
const SHARED = {
  '.git/HEAD': '',
  'AGENTS.md': numbered(1000),
  'CLAUDE.md': '@AGENTS.md\n@gone.md\n',
  [`${DEEP}/AGENTS.md`]: numbered(600, (n) => `Rule ${n} of this package.\n`),
  [`${DEEP}/CLAUDE.md`]: '@AGENTS.md\n',
};
const SEVERITIES = [undefined, 'error', 'warning', 'information'];
const CONFIGURED = { workspace: { configuration: true } };

function problemsIn(editor) {
  const latest = new Map(editor.all('textDocument/publishDiagnostics').map((p) => [p.uri, p]));
  return [...latest.values()]
    .flatMap(({ uri, diagnostics }) =>
      diagnostics
        .filter(({ severity }) => SEVERITIES[severity])
        .map(({ code, severity, message, range }) =>
          [fileURLToPath(uri), range.start.line, code, SEVERITIES[severity], message].join(' '),
        ),
    )
    .sort();
}

function findingsOfCheck({ root, env }) {
  const args = [CLI, 'check', '--format=json', '--no-history'];
  return JSON.parse(spawnSync(process.execPath, args, { cwd: root, env }).stdout)
    .diagnostics.filter(({ severity }) => severity !== 'hint')
    .map(({ path, range, code, severity, message }) =>
      [path, range.start.line, code, severity, message].join(' '),
    )
    .sort();
}

const overview = (editor, uris, view) => editor.request('promptInspector/overview', { uris, view });

test.for([
  ['nothing picked', undefined],
  ['Claude Code picked', { picks: { harness: 'claude-code' } }],
  [
    'Codex in the settings, and a folder pinned',
    { harness: 'codex', options: { cwd: 'packages' } },
  ],
])('Problems has what check has, for closed files at any depth, with %s', async ([, settings]) => {
  const editor = await startEditor(SHARED, { settings, capabilities: CONFIGURED });
  const expected = findingsOfCheck(editor);
  expect(expected.join()).toMatch(/broken-import.*truncated|truncated.*broken-import/);
  await eventually(() => expect(problemsIn(editor)).toEqual(expected));
});

test('growing the root file shows the closed file that it cuts, in a large repository too', async () => {
  const packages = Array.from({ length: 30 }, (_, n) => [`p${n}/AGENTS.md`, 'Be brief.\n']);
  const editor = await startEditor({
    ...SHARED,
    ...Object.fromEntries(packages),
    'AGENTS.md': 'Hi.\n',
  });
  await editor.open('AGENTS.md');
  await editor.type('AGENTS.md', numbered(1000));
  await eventually(() => expect(editor.codes(`${DEEP}/AGENTS.md`)).toEqual(['truncated']));
  const [note] = await eventually(() => {
    expect(editor.codes('AGENTS.md')).toEqual(['near-limit']);
    return editor.published('AGENTS.md').at(-1).diagnostics;
  });
  expect(note.message).toContain(`too little room for ${DEEP}/AGENTS.md`);

  const before = editor.published('AGENTS.md').length;
  await editor.type('AGENTS.md', `${numbered(1000)}More.`);
  await eventually(() =>
    expect(editor.published('AGENTS.md').at(-1).diagnostics[0].message).not.toBe(note.message),
  );
  const meanwhile = editor.published('AGENTS.md').slice(before);
  expect(meanwhile.filter(({ diagnostics }) => diagnostics.length === 0)).toEqual([]);
});

test('a file that comes to a deep folder is found, and one that goes is forgotten', async () => {
  const editor = await startEditor({ ...SHARED, 'x/y/z/w/v/keep.txt': '' });
  await eventually(() => expect(editor.codes('CLAUDE.md')).toBeDefined());
  await eventually(() => {
    editor.write('x/y/z/w/v/AGENTS.md', numbered(900));
    expect(editor.codes('x/y/z/w/v/AGENTS.md')).toContain('truncated');
  });
  fs.rmSync(editor.at('x/y/z'), { recursive: true });
  await eventually(() => expect(editor.codes('x/y/z/w/v/AGENTS.md')).toEqual([]));
});

test('a click on an agent shows the launch that the row is about, and hides nothing', async () => {
  const editor = await startEditor(SHARED);
  const { rows } = await overview(editor, [], 'readers');
  const { children } = rows.find(({ label }) => label === 'd/AGENTS.md');
  const codex = children.find(({ label }) => label === 'Codex');
  expect(codex.description).toMatch(/^reads part/);

  const shown = await overview(editor, [codex.reader], 'prompt');
  expect(shown).toMatchObject({ harness: 'codex', isUsualHarness: false, name: 'd' });
  expect(JSON.stringify(shown.rows)).toContain('"loss":"some"');
  expect((await overview(editor, [editor.uriOf('AGENTS.md'), shown.uri])).harness).toBe('codex');
  await eventually(() => expect(problemsIn(editor)).toEqual(findingsOfCheck(editor)));
});

test('a finding about a picked option is in a file that exists', async () => {
  const picks = { options: { 'claude-code': { args: ['--settings', 'gone.json'] } } };
  const editor = await startEditor(
    { 'CLAUDE.md': 'Hi.' },
    { settings: { picks }, capabilities: CONFIGURED },
  );
  await eventually(() => expect(editor.codes('CLAUDE.md')).toEqual(['invalid-config']));
  expect(editor.published('.prompt-inspector.json')).toEqual([]);
});

test('an option is checked as it is typed', async () => {
  const editor = await startEditor({ 'AGENTS.override.md': 'Hi.' });
  const validate = (value) =>
    editor.request('promptInspector/validate', { uri: editor.uriOf('.'), name: 'args', value });
  expect(await validate('--model x')).toMatch('must be a list of strings');
  expect(await validate(['--model', 'x'])).toBeNull();
});

const WATCHING = {
  workspace: { didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true } },
};

test('a new file that no harness could read causes no rescan', async () => {
  const editor = await startEditor(
    { ...SHARED, 'GEMINI.md': '@AGENTS.md' },
    { capabilities: WATCHING, settings: { history: false } },
  );
  await editor.notify('workspace/didChangeConfiguration', {
    settings: { promptInspector: { history: false } },
  });
  await eventually(() => expect(editor.all('client/registerCapability')).not.toEqual([]));
  const lens = async () =>
    (await editor.ask('textDocument/codeLens', 'CLAUDE.md'))[0].command.title;
  const created = (name) => {
    editor.write(name, 'x');
    const changes = [{ uri: editor.uriOf(name), type: 1 }];
    return editor.notify('workspace/didChangeWatchedFiles', { changes });
  };
  const before = await lens();
  // Nobody tells the server of this, so it shows only if the disk is read again.
  editor.write('CLAUDE.md', numbered(50));
  for (const name of ['main.o', 'packages/a/b/c/d/index.js', 'packages/tool']) await created(name);
  expect(await lens()).toBe(before);
  await created('packages/a/AGENTS.md');
  expect(await lens()).not.toBe(before);
});

test('the watcher of a folder outside goes with the document', async () => {
  const editor = await startEditor(
    { 'SOUL.md': 'Calm.', '../other/SOUL.md': 'Loud.' },
    { capabilities: WATCHING },
  );
  const watching = () =>
    editor
      .all('client/registerCapability')
      .flatMap(({ registrations }) => registrations)
      .filter(({ registerOptions }) =>
        registerOptions.watchers[0].globPattern.baseUri.endsWith('/other'),
      )
      .filter(({ id }) => !JSON.stringify(editor.all('client/unregisterCapability')).includes(id));
  await editor.open('../other/SOUL.md');
  await eventually(() => expect(watching()).toHaveLength(1));
  await editor.close('../other/SOUL.md');
  await eventually(() => expect(watching()).toEqual([]));
});
