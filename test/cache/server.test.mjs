import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { prose, times } from '../support/history.mjs';
import { withGit } from '../support/repository.mjs';
import { commitAll } from '../support/lives.mjs';

const busy = (n) => ({
  'SOUL.md': prose(20, 'voice'),
  'MEMORY.md': `## People\n\n${prose(60, 'people')}\n## Plans\n\nPaint ${'it '.repeat(n)}\n`,
});
const COMMITS = times(12, busy);
const PROGRESS = { capabilities: { window: { workDoneProgress: true } } };

const start = (options, revisions = COMMITS) =>
  startEditor({}, { prepare: ({ root }) => commitAll(root, revisions), ...options });

const plan = (editor) => editor.request('promptInspector/plan', { uri: editor.uriOf('.') });
const prepared = async (editor) =>
  editor.request('promptInspector/prepareFix', {
    id: await editor.request('promptInspector/planFix', { uri: editor.uriOf('.') }),
  });

/** Asking for a plan waits for the history. */
async function historyRow(editor) {
  await plan(editor);
  const { rows } = await editor.request('promptInspector/overview', { uris: [] });
  return rows.find(({ kind }) => kind === 'history');
}

test('commits are read in the background, under a progress report', async () => {
  const editor = await start(PROGRESS);
  await eventually(() => expect(editor.codes('MEMORY.md')).toEqual(['frequently-edited']));
  const kinds = editor.all('$/progress').map(({ value }) => value.kind);
  expect([kinds[0], kinds.at(-1)]).toEqual(['begin', 'end']);

  await editor.open('MEMORY.md', COMMITS.at(-1)['MEMORY.md']);
  await editor.type('MEMORY.md', `New.\n\n${COMMITS.at(-1)['MEMORY.md']}`);
  await eventually(() => expect(editor.published('MEMORY.md').at(-1).version).toBe(2));
  expect(editor.published('MEMORY.md').at(-1).diagnostics[0].range.start.line).toBe(65);
  expect(editor.all('window/workDoneProgress/create')).toHaveLength(1);
  expect((await historyRow(editor)).description).toBe('spoilt 11 times');
});

test('cancelling stops the reading, and asking for a plan starts it again', async () => {
  const editor = await start(PROGRESS, times(200, busy));
  await eventually(() => expect(editor.all('$/progress')).not.toEqual([]));
  await editor.notify('window/workDoneProgress/cancel', {
    token: editor.all('$/progress')[0].token,
  });
  await eventually(async () => {
    const { rows } = await editor.request('promptInspector/overview', { uris: [] });
    expect(rows.at(-1).tooltip).toContain('Reading the commits was cancelled.');
  });
  expect((await plan(editor)).verdict).toContain('199 of the last 199 changes');
});

test("an agent's writes count with no git, and a run of the user's saves counts once", async () => {
  const editor = await startEditor(busy(0));
  await historyRow(editor);
  for (let n = 1; n <= 4; n++) {
    editor.write('MEMORY.md', busy(n)['MEMORY.md']);
    await eventually(async () =>
      expect((await historyRow(editor)).tooltip).toMatch(`changed ${n} time`),
    );
  }
  await eventually(() => expect(editor.codes('MEMORY.md')).toEqual(['frequently-edited']));

  await editor.open('SOUL.md');
  for (const text of ['One.', 'Two.', 'Three.']) {
    await editor.type('SOUL.md', text);
    const textDocument = { uri: editor.uriOf('SOUL.md') };
    await editor.notify('textDocument/willSave', { textDocument, reason: 1 });
    await editor.ask('textDocument/codeLens', 'SOUL.md');
    editor.write('SOUL.md', text);
    await editor.notify('textDocument/didSave', { textDocument });
    expect((await historyRow(editor)).description).toBe('spoilt 5 times');
  }
});

test('a pull counts each of its commits, and a switch of branch is no edit', async () => {
  let git;
  function prepare(folder) {
    commitAll(folder.root, times(30, busy));
    ({ git } = withGit(folder));
    git('checkout', '--quiet', '-b', 'behind', 'main~28');
    git('branch', 'old');
  }
  const editor = await start({ prepare });
  // Not by asking for a plan, which would read the history itself.
  const shows = (count) =>
    eventually(async () => {
      const { rows } = await editor.request('promptInspector/overview', { uris: [] });
      expect(rows.at(-1).tooltip).toMatch(`changed ${count} time`);
    });
  await shows(1);
  git('merge', '--quiet', 'main');
  await shows(29);
  git('checkout', '--quiet', 'old');
  await shows(1);
  git('checkout', '--quiet', 'main');
  await shows(29);
});

test('for files that are read once, only the plan reads the history', async () => {
  const editor = await start(
    PROGRESS,
    times(12, (n) => ({ 'CLAUDE.md': prose(300, 'x') + busy(n)['MEMORY.md'] })),
  );
  expect((await plan(editor)).verdict).toContain('about 30 misses');
  const { rows } = await editor.request('promptInspector/overview', { uris: [] });
  expect(rows.map(({ kind }) => kind)).not.toContain('history');
  expect(editor.codes('CLAUDE.md') ?? []).not.toContain('frequently-edited');
});

test('another kind of session gets a history of its own', async () => {
  const editor = await start();
  await historyRow(editor);
  const settings = { promptInspector: { session: 'subagent' } };
  await editor.notify('workspace/didChangeConfiguration', { settings });
  expect((await historyRow(editor)).tooltip).toMatch('has not changed');
});

test('the plan is one edit, which is withheld once an agent has written a file', async () => {
  const editor = await start();
  const { files } = await plan(editor);
  expect(files).toMatchObject([{ after: expect.stringMatching(/BOUNDARY -->\n+## Plans/) }]);
  expect((await prepared(editor)).edit.documentChanges).toHaveLength(1);
  editor.write('MEMORY.md', busy(20)['MEMORY.md']);
  expect((await prepared(editor)).refusal).toContain('MEMORY.md has changed');
});

test.each([
  ['not trusted', { initializationOptions: { isUntrusted: true } }],
  [
    'is off',
    { settings: { history: false }, capabilities: { workspace: { configuration: true } } },
  ],
])('no history is read when the message says "%s"', async (words, options) => {
  const editor = await start(options);
  expect((await plan(editor)).verdict).toContain(words);
  expect(await historyRow(editor)).toBeUndefined();
});

test('a move can be left out of the plan, and each says who loses by it', async () => {
  const errands = (n) => ({
    ...busy(n),
    'USER.md': `${prose(40, 'Ada')}\n## Errands\n\nBuy ${n >> 1} nails.\n`,
  });
  const editor = await start({}, times(24, errands));
  const { moves, verdict } = await plan(editor);
  const kept = moves.findIndex(({ label }) => label.includes('Plans'));
  expect(moves.find(({ label }) => label.includes('Errands')).price).toMatch(
    /would lose .* of USER\.md/,
  );
  expect(verdict).toMatch(/would lose/);
  const narrowed = await editor.request('promptInspector/planMoves', {
    uri: editor.uriOf('.'),
    kept: [kept],
  });
  expect(narrowed.verdict).not.toMatch(/would lose/);
  expect((await prepared(editor)).files.map(({ uri }) => uri)).toEqual([editor.uriOf('MEMORY.md')]);
});
