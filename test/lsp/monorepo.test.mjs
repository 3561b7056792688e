import { expect, test } from 'vitest';
import { eventually, startEditor } from '../support/editor.mjs';
import { MONOREPO } from '../support/monorepo.mjs';

const overview = (editor, name, view) =>
  editor.request('promptInspector/overview', { uris: [editor.uriOf(name)], view });
const startedIn = ({ rows }) =>
  [...rows, ...rows[1].children].find(({ kind }) => kind === 'working-folder').description;

test('the working folder follows the active file, and names the prompt', async () => {
  const editor = await startEditor(MONOREPO);
  const inApi = await overview(editor, 'api/src/index.ts');
  expect(startedIn(inApi)).toBe('api');
  expect(startedIn(await overview(editor, 'web/a.ts'))).toBe('the top folder');
  const { text } = await editor.request('promptInspector/prompt', {
    uri: inApi.uri,
    part: 'whole',
  });
  expect(text).toMatch(/instructions for .*api\n/);
});

test('a pinned folder stays', async () => {
  const editor = await startEditor({
    ...MONOREPO,
    '.prompt-inspector.json': '{"options":{"cwd":"web"}}',
  });
  expect(startedIn(await overview(editor, 'api/AGENTS.md'))).toBe('web · pinned');
});

test("an open file has its own folder's findings and fixes, which follow an edit above it", async () => {
  const editor = await startEditor({
    ...MONOREPO,
    '.prompt-inspector.json': '{"harness":"codex"}',
  });
  await editor.open('api/AGENTS.md');
  await eventually(() => expect(editor.codes('api/AGENTS.md')).toEqual(['truncated']));
  await eventually(() =>
    expect(editor.codes('AGENTS.md')).toEqual(['volatile-in-stable', 'near-limit']),
  );
  const [{ range, message }] = editor.published('api/AGENTS.md').at(-1).diagnostics;
  expect(message).toMatch(/Affects Codex started in api and api\/src/);
  const actions = await editor.ask('textDocument/codeAction', 'api/AGENTS.md', {
    range,
    context: { diagnostics: [] },
  });
  expect(actions.map(({ title }) => title)).toContainEqual(expect.stringMatching(/^Raise/));

  await editor.open('AGENTS.md');
  await editor.type('AGENTS.md', 'Short.\n');
  await eventually(() => expect(editor.codes('api/AGENTS.md')).toEqual([]));
});

test('a lone AGENTS.md shows its prompt, and who reads it follows the disk', async () => {
  const editor = await startEditor({ 'AGENTS.md': 'Be brief.' });
  const { view, rows } = await overview(editor, '.');
  expect([view, rows[0].label]).toEqual(['prompt', 'Everything is sent']);
  expect(rows.find(({ kind }) => kind === 'stable').children[0]).toMatchObject({
    label: 'AGENTS.md',
    description: '3 tokens',
  });

  editor.write('CLAUDE.md', 'Mine.');
  await eventually(async () => {
    const [, agents] = (await overview(editor, '.', 'readers')).rows;
    expect(agents.children[0].tooltip).toMatch('CLAUDE.md switches off AGENTS.md');
  });
  expect((await overview(editor, '.')).view).toBe('prompt');
});

test("a second agent's file has that agent's findings and figures", async () => {
  const editor = await startEditor({
    '.codex/config.toml': '',
    'AGENTS.md': 'A.',
    'CLAUDE.md': '@AGENTS.md @gone.md',
  });
  await eventually(() => expect(editor.codes('CLAUDE.md')).toEqual(['broken-import']));
  const [lens] = await editor.ask('textDocument/codeLens', 'CLAUDE.md');
  expect(lens.command.title).toMatch(/tokens.*Claude Code/);
  expect((await overview(editor, 'CLAUDE.md')).rows[1].label).toMatch('Codex');
});

test('the lens follows the agent that the sidebar shows, and counts as its row does', async () => {
  const editor = await startEditor({
    '.codex/config.toml': '',
    'AGENTS.md': 'Prune the orchard in winter.',
    'CLAUDE.md': '@AGENTS.md',
  });
  for (const [id, name] of [
    ['claude-code', 'Claude Code'],
    ['codex', 'Codex'],
  ]) {
    const { rows } = await editor.request('promptInspector/overview', {
      uris: [`${editor.uriOf('.')}?${id}`],
    });
    const { description } = rows
      .flatMap(({ children = [] }) => children)
      .find(({ label }) => label === 'AGENTS.md');
    const [lens] = await editor.ask('textDocument/codeLens', 'AGENTS.md');
    expect(lens.command.title).toContain(`${description} sent by ${name}`);
    expect(description.startsWith('~')).toBe(id === 'claude-code');
  }
});

test('an option that only another harness rejects does not break the view of readers', async () => {
  const editor = await startEditor({ 'AGENTS.md': 'A.' });
  await editor.notify('workspace/didChangeConfiguration', {
    settings: { promptInspector: { options: { cwd: 'gone' } } },
  });
  expect((await overview(editor, '.', 'readers')).rows.map(({ label }) => label)).toEqual([
    'Everything is sent',
    'AGENTS.md',
  ]);
});
