import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { BOUNDARY, STAMP } from '../support/workspace.mjs';

const FILES = { 'SOUL.md': `# Soul\n\n${STAMP}\n\nBe kind.\n`, 'README.md': 'Not ours.' };
const at = (line, character = 0) => ({ line, character });
const actionsAt = (editor, start, end = start, context = {}) =>
  editor.ask('textDocument/codeAction', 'SOUL.md', {
    range: { start, end },
    context: { diagnostics: [], ...context },
  });
const pickersOf = (editor) => editor.request('promptInspector/pickers', { uri: editor.uriOf('.') });

test('a hover and a lens come for an instruction file, and for no other', async () => {
  const editor = await startEditor(FILES);
  const hover = (name) => editor.ask('textDocument/hover', name, { position: at(4) });
  expect((await hover('SOUL.md')).contents.value).toContain('This paragraph:** 3 tokens');
  expect((await editor.ask('textDocument/codeLens', 'SOUL.md'))[0].command.title).toMatch(
    /^\d+ tokens/,
  );
  expect([
    await hover('README.md'),
    await editor.ask('textDocument/codeLens', 'README.md'),
  ]).toEqual([null, []]);
});

test('a fix saves the destination first, and its edit names the version', async () => {
  const editor = await startEditor(FILES);
  await editor.open('SOUL.md');
  const [move, ...others] = await actionsAt(editor, at(2, 3));
  expect(move).toMatchObject({
    kind: 'quickfix',
    // Group chats read SOUL.md, and not MEMORY.md.
    isPreferred: false,
    diagnostics: [{ code: 'volatile-in-stable' }],
  });
  expect((await editor.take(move)).documentChanges).toEqual([
    {
      textDocument: { uri: editor.uriOf('SOUL.md'), version: 1 },
      edits: [{ range: { start: at(2), end: at(4) }, newText: '' }],
    },
  ]);
  expect(fs.readFileSync(editor.at('MEMORY.md'), 'utf8')).toBe(
    `${BOUNDARY}\n\n## From SOUL.md › Soul\n\n${STAMP}\n`,
  );
  expect(others.map(({ title }) => title.split(/ \(|,/)[0])).toEqual([
    'Move out of the prompt',
    'Move out of the prompt',
    'Ignore this finding',
  ]);
});

test('a selection has moves when they are asked for, and no light bulb', async () => {
  const editor = await startEditor(FILES);
  const kinds = async (triggerKind) =>
    (await actionsAt(editor, at(4), at(4, 2), { triggerKind })).map(({ kind }) => kind);
  expect([await kinds(1), await kinds(2)]).toEqual([['refactor.move', 'refactor.move'], []]);
});

test('a fix that fails its proof is sent only to an editor that can show it disabled', async () => {
  const files = { ...FILES, 'MEMORY.md': 'a'.repeat(30_000) };
  const capabilities = {
    textDocument: { codeAction: { codeActionLiteralSupport: {}, disabledSupport: true } },
  };
  const actions = await actionsAt(await startEditor(files, { capabilities }), at(2));
  const able = actions.find(({ disabled }) => disabled);
  expect(able).toMatchObject({
    title: 'Move below the cache boundary',
    disabled: { reason: expect.stringContaining('MEMORY.md') },
  });
  const [unable] = await actionsAt(await startEditor(files), at(2));
  expect(unable.title).toMatch(/^Move out of the prompt/);
});

test('the prompt follows unsaved text', async () => {
  const editor = await startEditor(FILES);
  await editor.open('SOUL.md', 'Unsaved.');
  const prompt = await editor.request('promptInspector/prompt', {
    uri: editor.uriOf('.'),
    part: 'whole',
  });
  expect(prompt).toMatchObject({
    text: expect.stringContaining('SOUL.md\nUnsaved.\n'),
    hasPlaceholders: true,
  });
});

test('settings choose the session, and a bad one is named and set aside', async () => {
  const settings = { harness: '', session: 'subagent', agent: 'nobody' };
  const editor = await startEditor(FILES, {
    settings,
    capabilities: { workspace: { configuration: true } },
  });
  expect(await pickersOf(editor)).toMatchObject({ session: 'subagent', agents: ['main'] });
  await eventually(() =>
    expect(editor.all('window/showMessage')).toMatchObject([
      { message: expect.stringContaining('no agent "nobody"') },
    ]),
  );
});

test('an editor may push its settings instead', async () => {
  const editor = await startEditor(FILES);
  await editor.notify('workspace/didChangeConfiguration', {
    settings: { promptInspector: { session: 'cron' } },
  });
  expect((await pickersOf(editor)).session).toBe('cron');
});

test('a guessed release follows the files, as it would in a new window', async () => {
  const editor = await startEditor(FILES);
  await eventually(() => expect(editor.codes('SOUL.md')).toBeDefined());
  editor.write('TOOLS.md', 'A printer.');
  await eventually(async () => expect((await pickersOf(editor)).harness.version).toBe('2026.7.35'));
  const [lens] = await editor.ask('textDocument/codeLens', 'TOOLS.md');
  expect(lens.command.title).toMatch(/^\d+ tokens/);
});
