import fs from 'node:fs';
import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { numbered, titled } from '../support/workspace.mjs';

const PINNED = { '.prompt-inspector.json': '{ "harness": "openclaw@2026.9.6" }' };
const at = (line, character = 0) => ({ line, character });

const actionsAt = (editor, name, start, context) =>
  editor.ask('textDocument/codeAction', name, {
    range: { start, end: start },
    context: { diagnostics: [], ...context },
  });

async function editOf(editor, name, beginning) {
  const start = await eventually(() => editor.published(name).at(-1).diagnostics[0].range.start);
  return editor.take(titled(await actionsAt(editor, name, start), beginning));
}

test('Raise edits the unsaved config, at its version', async () => {
  const editor = await startEditor({ 'SOUL.md': numbered(1000), 'openclaw.json': '{}' });
  await editor.open('openclaw.json');
  await editor.type('openclaw.json', '// Mine\n{agents:{defaults:{bootstrapMaxChars:20001}}}');
  await eventually(() => {
    expect(editor.published('SOUL.md').at(-1).diagnostics[0].message).toContain('20,001');
  });
  expect((await editOf(editor, 'SOUL.md', 'Raise')).documentChanges).toEqual([
    {
      textDocument: { uri: editor.uriOf('openclaw.json'), version: 2 },
      edits: [{ range: { start: at(1, 37), end: at(1, 42) }, newText: '26000' }],
    },
  ]);
});

test('a rename is one step, which overwrites nothing', async () => {
  const editor = await startEditor({ 'SOUL.md': 'Be kind.', 'memory.md': 'It sticks.' });
  expect((await editOf(editor, 'memory.md', 'Rename')).documentChanges).toEqual([
    { kind: 'rename', oldUri: editor.uriOf('memory.md'), newUri: editor.uriOf('MEMORY.md') },
  ]);
});

test('a merge deletes TOOLS.md only when its text is on the disk elsewhere', async () => {
  const files = { ...PINNED, 'AGENTS.md': 'Ask.\n', 'TOOLS.md': 'Shed' };
  const editor = await startEditor(files);
  expect((await editOf(editor, 'TOOLS.md', 'Merge')).documentChanges).toEqual([
    { kind: 'delete', uri: editor.uriOf('TOOLS.md') },
  ]);
  expect(fs.readFileSync(editor.at('AGENTS.md'), 'utf8')).toContain('Shed');

  const other = await startEditor(files);
  await other.open('AGENTS.md');
  expect((await editOf(other, 'TOOLS.md', 'Merge')).documentChanges).toMatchObject([
    { textDocument: { version: 1 }, edits: [{ newText: expect.stringContaining('Shed') }] },
    { edits: [{ range: { end: at(0, 4) }, newText: '' }] },
  ]);
});

test.for([
  ['UTF-16', Buffer.from('\uFEFFBe kind.', 'utf16le')],
  ['GBK', Buffer.from('\xB1\xD8\xD0\xEB', 'latin1')],
])(
  'a re-save from %s takes the text that the editor shows, and leaves no copy',
  async ([, bytes]) => {
    const editor = await startEditor({ 'SOUL.md': bytes });
    fs.chmodSync(editor.at('SOUL.md'), 0o600);
    const [{ mode }, names] = [fs.statSync(editor.at('SOUL.md')), fs.readdirSync(editor.root)];
    await editor.open('SOUL.md', '必须 be kind.');
    await editOf(editor, 'SOUL.md', 'Re-save');
    expect(fs.readFileSync(editor.at('SOUL.md'), 'utf8')).toBe('必须 be kind.');
    expect([fs.statSync(editor.at('SOUL.md')).mode, fs.readdirSync(editor.root)]).toEqual([
      mode,
      names,
    ]);
  },
);

test("the cursor's section can move when the user asks, and lights no bulb", async () => {
  const editor = await startEditor({ 'SOUL.md': '# Soul\n\n## Boats\n\nWe have two.\n' });
  expect(await actionsAt(editor, 'SOUL.md', at(4), { triggerKind: 1 })).toMatchObject([
    { kind: 'refactor.move', title: expect.stringContaining('the section "Boats"') },
  ]);
  expect(await actionsAt(editor, 'SOUL.md', at(4), { triggerKind: 2 })).toEqual([]);
});
