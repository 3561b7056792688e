// What happens when a fix is taken, in an editor that speaks only standard LSP.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { numbered, STAMP, titled } from '../support/workspace.mjs';

const FILES = { 'SOUL.md': `# Soul\n\n${STAMP}\n\nBe kind.\n`, 'MEMORY.md': 'Likes tea.' };
const start = { line: 2, character: 0 };
const actionsOf = (editor) =>
  editor.ask('textDocument/codeAction', 'SOUL.md', {
    range: { start, end: start },
    context: { diagnostics: [] },
  });
const read = (editor, name) => fs.readFileSync(editor.at(name), 'utf8');
const lastMessage = (editor) => editor.all('window/showMessage').at(-1).message;

test.for([
  ['the closed destination changes', (editor) => editor.write('MEMORY.md', 'New.\nLikes tea.')],
  ['the destination goes', (editor) => fs.rmSync(editor.at('MEMORY.md'))],
  ['the source is typed in', (editor) => editor.type('SOUL.md', `A\n${FILES['SOUL.md']}`)],
  ['the open source changes on disk', (editor) => editor.write('SOUL.md', 'Theirs.\n')],
])('a move is refused when %s after the offer', async ([, meddle]) => {
  const editor = await startEditor(FILES);
  await editor.open('SOUL.md');
  const move = titled(await actionsOf(editor), 'Move below');
  await meddle(editor);
  expect(await editor.take(move)).toBeUndefined();
  expect(lastMessage(editor)).toMatch(/^Nothing was changed\. \w+\.md has changed/);
});

test('an unsaved destination that changed on disk stops a move, until it is saved', async () => {
  const editor = await startEditor(FILES);
  await editor.open('MEMORY.md');
  await editor.type('MEMORY.md', 'Mine.');
  const move = titled(await actionsOf(editor), 'Move below');
  editor.write('MEMORY.md', 'Theirs.');
  expect(await editor.take(move)).toBeUndefined();
  expect(lastMessage(editor)).toContain('MEMORY.md has changed on disk');

  editor.write('MEMORY.md', 'Mine.');
  await editor.notify('textDocument/didSave', { textDocument: { uri: editor.uriOf('MEMORY.md') } });
  expect((await editor.take(move)).documentChanges).toHaveLength(2);
  expect(lastMessage(editor)).toBe('Save MEMORY.md, then SOUL.md to finish the fix.');
});

test('a fix is refused when a file that it does not touch makes it harmful', async () => {
  const editor = await startEditor({ ...FILES, 'openclaw.json': '{}' });
  const move = titled(await actionsOf(editor), 'Move below');
  editor.write('CLAUDE.md', '@SOUL.md\n');
  editor.write('.claude/settings.json', '{}');
  await editor.notify('workspace/didChangeConfiguration', { settings: {} });
  expect(await editor.take(move)).toBeUndefined();
  expect(read(editor, 'MEMORY.md')).toBe(FILES['MEMORY.md']);
});

test('a new file is on the disk, as private as its source, and is shown', async () => {
  const editor = await startEditor(FILES, {
    capabilities: { window: { showDocument: { support: true } } },
    prepare: ({ at }) => fs.chmodSync(at('SOUL.md'), 0o600),
  });
  const edit = await editor.take(titled(await actionsOf(editor), 'Move out'));
  const [, name] = /`(.+\.md)`/.exec(edit.documentChanges[0].edits[0].newText);
  expect(read(editor, name)).toContain(STAMP);
  expect(fs.statSync(editor.at(name)).mode).toBe(fs.statSync(editor.at('SOUL.md')).mode);
  expect(editor.all('window/showDocument')).toMatchObject([{ uri: editor.uriOf(name) }]);
});

test.for(['Move below', 'Move out'])(
  '"%s" leaves nothing if the edit is declined',
  async (title) => {
    const answers = { 'workspace/applyEdit': { applied: false } };
    const editor = await startEditor(FILES, { answers });
    const before = fs.readdirSync(editor.root);
    await editor.take(titled(await actionsOf(editor), title));
    expect([fs.readdirSync(editor.root), read(editor, 'MEMORY.md')]).toEqual([
      before,
      'Likes tea.',
    ]);
    expect(lastMessage(editor)).toBe('The editor did not apply the fix.');
  },
);

test('without applyEdit, an edit is checked when it is resolved', async () => {
  const codeAction = { codeActionLiteralSupport: {}, resolveSupport: { properties: ['edit'] } };
  const capabilities = { workspace: { applyEdit: false }, textDocument: { codeAction } };
  const editor = await startEditor(FILES, { capabilities });
  const move = titled(await actionsOf(editor), 'Move below');
  const resolve = async () => (await editor.request('codeAction/resolve', move)).edit;
  expect([move.edit, (await resolve()).documentChanges.length]).toEqual([undefined, 2]);
  editor.write('MEMORY.md', 'Theirs.');
  expect(await resolve()).toBeUndefined();
});

test('without either, an edit comes only for open files, and names their versions', async () => {
  const editor = await startEditor(FILES, { capabilities: { workspace: { applyEdit: false } } });
  await editor.open('SOUL.md');
  expect(await actionsOf(editor)).toEqual([]);
  await editor.open('MEMORY.md');
  const { edit } = titled(await actionsOf(editor), 'Move below');
  expect(edit.documentChanges.map(({ textDocument }) => textDocument.version)).toEqual([1, 1]);
});

test('one entry says why a fix is not offered', async () => {
  const editor = await startEditor({ ...FILES, 'MEMORY.md': 'a'.repeat(30_000) });
  await editor.take(titled(await actionsOf(editor), 'Why not "Move below the cache boundary"'));
  expect(lastMessage(editor)).toMatch(/is not offered\. .*MEMORY\.md/);
});

test('an ignored cut is no problem, and stays faded', async () => {
  const ignore = [{ code: 'truncated', file: 'SOUL.md' }];
  const editor = await startEditor({
    'SOUL.md': numbered(1000),
    '.prompt-inspector.json': JSON.stringify({ ignore }),
  });
  const { diagnostics } = await eventually(() => ({
    diagnostics: editor.published('SOUL.md').at(-1).diagnostics,
  }));
  expect(diagnostics).toMatchObject([{ code: 'truncated', severity: 4, tags: [1] }]);
});
