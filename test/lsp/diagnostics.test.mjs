import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { withGit } from '../support/repository.mjs';
import { numbered, STAMP } from '../support/workspace.mjs';

const SOUL = { 'SOUL.md': 'Be kind.\n' };
const limits = (defaults) => JSON.stringify({ agents: { defaults } });
const expectCodes = (editor, name, codes) =>
  eventually(() => expect(editor.codes(name)).toEqual(codes));

test('a diagnostic links to the line of its entry in the manual', async () => {
  const editor = await startEditor({ 'SOUL.md': `${STAMP}\n` });
  await expectCodes(editor, 'SOUL.md', ['volatile-in-stable']);
  const link = new URL(editor.published('SOUL.md').at(-1).diagnostics[0].codeDescription.href);
  const lines = fs.readFileSync(link, 'utf8').split(/\r?\n/);
  expect(lines[link.hash.replace('#L', '') - 1]).toBe('## volatile-in-stable');
});

describe('typing', () => {
  test('gives diagnostics with the version, and closing goes back to the disk', async () => {
    const editor = await startEditor(SOUL);
    await editor.open('SOUL.md');
    await editor.type('SOUL.md', `🦀 Be kind.\n${STAMP}\n`);
    await expectCodes(editor, 'SOUL.md', ['volatile-in-stable']);
    const range = { start: { line: 1, character: 0 }, end: { line: 1, character: STAMP.length } };
    expect(editor.published('SOUL.md').at(-1)).toMatchObject({
      version: 2,
      diagnostics: [{ range, severity: 2 }],
    });
    await editor.close('SOUL.md');
    await expectCodes(editor, 'SOUL.md', []);
  });

  test('answers the last edit of a burst, even when nothing is found', async () => {
    const editor = await startEditor(SOUL);
    await editor.open('SOUL.md');
    await Promise.all(
      Array.from({ length: 100 }, (_, n) => editor.type('SOUL.md', `Be kind ${'!'.repeat(n)}`)),
    );
    await eventually(() =>
      expect(editor.published('SOUL.md').at(-1)).toMatchObject({ version: 101, diagnostics: [] }),
    );
  });

  test('in AGENTS.md can evict MEMORY.md, which is closed', async () => {
    const files = {
      ...SOUL,
      'AGENTS.md': 'Ask.',
      'MEMORY.md': 'Old.',
      'openclaw.json': limits({ bootstrapTotalMaxChars: 2000 }),
    };
    const editor = await startEditor(files);
    await editor.open('AGENTS.md');
    await editor.type('AGENTS.md', 'a'.repeat(1990));
    await expectCodes(editor, 'MEMORY.md', ['dropped']);
    await editor.type('AGENTS.md', 'Ask.');
    await expectCodes(editor, 'MEMORY.md', []);
  });

  test('in the config applies before it is saved', async () => {
    const editor = await startEditor({ 'SOUL.md': numbered(30), 'openclaw.json': '{}' });
    await editor.open('openclaw.json');
    await editor.type('openclaw.json', limits({ bootstrapMaxChars: 300 }));
    await expectCodes(editor, 'SOUL.md', ['truncated']);
    await editor.type('openclaw.json', '{ agents');
    await expectCodes(editor, 'openclaw.json', ['invalid-config']);
  });

  test('in a file that was never saved counts', async () => {
    const editor = await startEditor({});
    await editor.open('SOUL.md', STAMP);
    await expectCodes(editor, 'SOUL.md', ['volatile-in-stable']);
  });
});

describe('the disk', () => {
  test('is watched for an agent that writes, makes and deletes files', async () => {
    const editor = await startEditor({ 'SOUL.md': STAMP });
    await expectCodes(editor, 'SOUL.md', ['volatile-in-stable']);
    editor.write('SOUL.md', 'Be kind.');
    await expectCodes(editor, 'SOUL.md', []);
    editor.write('skills/new/SKILL.md', 'No front matter.');
    await expectCodes(editor, 'skills/new/SKILL.md', ['not-loaded']);
    fs.rmSync(editor.at('skills'), { recursive: true });
    await expectCodes(editor, 'skills/new/SKILL.md', []);
  });

  test('is watched through a switch of branch that replaces a folder', async () => {
    const editor = await startEditor({ ...SOUL, 'skills/a/SKILL.md': 'No front matter.' });
    await expectCodes(editor, 'skills/a/SKILL.md', ['not-loaded']);
    const { git, commit } = withGit(editor);
    commit();
    git('switch', '--quiet', '--orphan', 'other');
    editor.write('SOUL.md', STAMP);
    commit();
    await expectCodes(editor, 'SOUL.md', ['volatile-in-stable']);
    await expectCodes(editor, 'skills/a/SKILL.md', []);
    git('switch', '--quiet', git('branch', '--format=%(refname:short)').split('\n')[0]);
    await expectCodes(editor, 'skills/a/SKILL.md', ['not-loaded']);
    await expectCodes(editor, 'SOUL.md', []);
  });

  test('is watched for a config outside the workspace that does not exist yet', async () => {
    const editor = await startEditor({ 'SOUL.md': `${STAMP}\n${numbered(30)}` });
    await expectCodes(editor, 'SOUL.md', ['volatile-in-stable']);
    editor.write(
      '../.openclaw/openclaw.json',
      limits({ workspace: editor.root, bootstrapMaxChars: 300 }),
    );
    await expectCodes(editor, 'SOUL.md', ['truncated', 'volatile-in-stable']);
  });

  test('is watched by the editor, if that can', async () => {
    const didChangeWatchedFiles = { dynamicRegistration: true, relativePatternSupport: true };
    const editor = await startEditor(
      { 'SOUL.md': STAMP },
      { capabilities: { workspace: { didChangeWatchedFiles } } },
    );
    await expectCodes(editor, 'SOUL.md', ['volatile-in-stable']);
    const patterns = editor
      .all('client/registerCapability')
      .map(({ registrations }) => registrations[0].registerOptions.watchers[0].globPattern);
    expect(patterns).toContainEqual({ baseUri: editor.uriOf('.'), pattern: '**/*' });
    expect(patterns).toContainEqual({ baseUri: editor.uriOf('..'), pattern: '*' });
    editor.write('SOUL.md', 'Be kind.');
    await editor.notify('workspace/didChangeWatchedFiles', {
      changes: [{ uri: editor.uriOf('SOUL.md'), type: 2 }],
    });
    await expectCodes(editor, 'SOUL.md', []);
  });

  test('wins when a file is deleted under its open tab', async () => {
    const editor = await startEditor({ ...SOUL, 'USER.md': STAMP });
    await editor.open('USER.md');
    await eventually(() => expect(editor.published('USER.md').at(-1).version).toBe(1));
    fs.rmSync(editor.at('USER.md'));
    await expectCodes(editor, 'USER.md', []);
  });

  test('supplies what the editor hides: a byte order mark, and the encoding', async () => {
    const files = {
      'SOUL.md': `\uFEFF${'a'.repeat(300)}`,
      'USER.md': Buffer.from('\uFEFFAda', 'utf16le'),
      'openclaw.json': limits({ bootstrapMaxChars: 300 }),
    };
    const editor = await startEditor(files);
    await editor.open('SOUL.md', 'b'.repeat(300));
    await editor.open('USER.md', 'Ada');
    await eventually(() => expect(editor.published('USER.md').at(-1).version).toBe(1));
    expect([editor.codes('SOUL.md'), editor.codes('USER.md')]).toEqual([
      ['truncated'],
      ['garbled'],
    ]);
  });
});

test('lost text is faded, with one problem for the file', async () => {
  const text = `${numbered(40)}You must lock the shed.\n${numbered(40)}`;
  const editor = await startEditor({
    ...SOUL,
    'AGENTS.md': text,
    'openclaw.json': limits({ bootstrapMaxChars: 1000 }),
  });
  await expectCodes(editor, 'AGENTS.md', ['truncated', 'truncated']);
  expect(editor.published('AGENTS.md').at(-1).diagnostics).toMatchObject([
    { severity: 1, tags: [1] },
    { severity: 4, tags: [1] },
  ]);
});

test('a file opened with no folder brings its own', async () => {
  const editor = await startEditor({ 'SOUL.md': 'Be kind.', 'USER.md': STAMP }, { rootUri: null });
  await editor.open('SOUL.md');
  await expectCodes(editor, 'USER.md', ['volatile-in-stable']);
});

test('folders can join and leave the window', async () => {
  const editor = await startEditor(
    { '../other/SOUL.md': STAMP },
    { capabilities: { workspace: { workspaceFolders: true } } },
  );
  const folders = [{ uri: editor.uriOf('../other'), name: 'other' }];
  await editor.notify('workspace/didChangeWorkspaceFolders', {
    event: { added: folders, removed: [] },
  });
  await expectCodes(editor, '../other/SOUL.md', ['volatile-in-stable']);
  await editor.notify('workspace/didChangeWorkspaceFolders', {
    event: { added: [], removed: folders },
  });
  await expectCodes(editor, '../other/SOUL.md', []);
});
