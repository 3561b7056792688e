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

async function fixOf(editor, name, beginning) {
  const start = await eventually(() => editor.published(name).at(-1).diagnostics[0].range.start);
  return titled(await actionsAt(editor, name, start), beginning);
}

test('Raise edits the unsaved config, at its version', async () => {
  const editor = await startEditor({ 'SOUL.md': numbered(1000), 'openclaw.json': '{}' });
  await editor.open('openclaw.json');
  await editor.type('openclaw.json', '// Mine\n{agents:{defaults:{bootstrapMaxChars:20001}}}');
  await eventually(() => {
    expect(editor.published('SOUL.md').at(-1).diagnostics[0].message).toContain('20,001');
  });
  expect((await fixOf(editor, 'SOUL.md', 'Raise')).edit.documentChanges).toEqual([
    {
      textDocument: { uri: editor.uriOf('openclaw.json'), version: 2 },
      edits: [{ range: { start: at(1, 37), end: at(1, 42) }, newText: '26000' }],
    },
  ]);
});

test('a rename is one step, which overwrites nothing', async () => {
  const editor = await startEditor({ 'SOUL.md': 'Be kind.', 'memory.md': 'It sticks.' });
  expect((await fixOf(editor, 'memory.md', 'Rename')).edit.documentChanges).toEqual([
    { kind: 'rename', oldUri: editor.uriOf('memory.md'), newUri: editor.uriOf('MEMORY.md') },
  ]);
});

test('a merge deletes TOOLS.md last, or only empties it while it has unsaved text', async () => {
  const editor = await startEditor({ ...PINNED, 'AGENTS.md': 'Ask.\n', 'TOOLS.md': 'Shed' });
  const steps = async () => (await fixOf(editor, 'TOOLS.md', 'Merge')).edit.documentChanges;
  await editor.open('TOOLS.md');
  expect(await steps()).toMatchObject([
    { textDocument: { uri: editor.uriOf('AGENTS.md') } },
    { kind: 'delete', uri: editor.uriOf('TOOLS.md') },
  ]);
  await editor.type('TOOLS.md', 'Shed and hall');
  expect(await steps()).toMatchObject([
    { edits: [{ newText: expect.stringMatching(/Shed and hall$/) }] },
    { textDocument: { version: 2 }, edits: [{ range: { end: at(0, 13) }, newText: '' }] },
  ]);
});

test.for([
  ['UTF-16', Buffer.from('\uFEFFBe kind.', 'utf16le')],
  ['GBK', Buffer.from('\xB1\xD8\xD0\xEB', 'latin1')],
])(
  'a re-save from %s takes the text that the editor shows, and keeps the old file',
  async ([, bytes]) => {
    const editor = await startEditor({ 'SOUL.md': bytes });
    const uri = editor.uriOf('SOUL.md');
    await editor.open('SOUL.md', '必须 be kind.');
    const { edit, data } = await fixOf(editor, 'SOUL.md', 'Re-save');
    expect(edit.documentChanges).toMatchObject([
      { kind: 'rename', oldUri: uri, newUri: `${uri}.bak` },
      { kind: 'create', uri },
      { textDocument: { uri }, edits: [{ newText: '必须 be kind.' }] },
    ]);
    expect(data).toEqual({ uri, text: '必须 be kind.' });
  },
);

test("the cursor's section can move when the user asks, and lights no bulb", async () => {
  const editor = await startEditor({ 'SOUL.md': '# Soul\n\n## Boats\n\nWe have two.\n' });
  expect(await actionsAt(editor, 'SOUL.md', at(4), { triggerKind: 1 })).toMatchObject([
    { kind: 'refactor.move', title: expect.stringContaining('the section "Boats"') },
  ]);
  expect(await actionsAt(editor, 'SOUL.md', at(4), { triggerKind: 2 })).toEqual([]);
});
