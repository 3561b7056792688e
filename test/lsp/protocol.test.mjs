import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { STAMP, titled } from '../support/workspace.mjs';

const FILES = { 'SOUL.md': `# My *soul*\n\n${STAMP}\n`, 'MEMORY.md': 'Tea.\n' };
const AT_STAMP = { line: 2, character: 0 };

async function actionsWith(capabilities) {
  const editor = await startEditor(FILES, { capabilities });
  const range = { start: AT_STAMP, end: AT_STAMP };
  const params = { range, context: { diagnostics: [] } };
  return { editor, actions: await editor.ask('textDocument/codeAction', 'SOUL.md', params) };
}

test('an editor that shows no Markdown gets a plain hover', async () => {
  const capabilities = { textDocument: { hover: { contentFormat: ['plaintext'] } } };
  const editor = await startEditor(FILES, { capabilities });
  const { contents } = await editor.ask('textDocument/hover', 'SOUL.md', { position: AT_STAMP });
  expect(contents.kind).toBe('plaintext');
  expect(contents.value).toMatch(/^SOUL\.md: \d+ tokens/m);
  expect(contents.value).not.toMatch(/\*\*|\\/);
});

test('an editor with only plain edits gets those', async () => {
  const { editor, actions } = await actionsWith({ workspace: { workspaceEdit: {} } });
  const edit = await editor.take(titled(actions, 'Move below'));
  expect(Object.keys(edit)).toEqual(['changes']);
  expect(Object.keys(edit.changes)).toEqual([editor.uriOf('SOUL.md')]);
});

test('an editor without action literals gets commands, which make the edit', async () => {
  const { editor, actions } = await actionsWith({ textDocument: { codeAction: {} } });
  const command = titled(actions, 'Move below');
  expect(command.command).toBeTypeOf('string');
  expect((await editor.take({ command })).documentChanges).toHaveLength(1);
});

test('requests after shutdown are refused', async () => {
  const editor = await startEditor(FILES);
  await eventually(() => expect(editor.codes('SOUL.md')).toBeDefined());
  await editor.request('shutdown');
  for (const method of ['textDocument/hover', 'promptInspector/overview', 'shutdown']) {
    await expect(editor.ask(method, 'SOUL.md', { position: AT_STAMP })).rejects.toMatchObject({
      code: -32600,
    });
  }
});
