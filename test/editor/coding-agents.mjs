// And then the coding agents, which can be started in any of its folders.
import assert from 'node:assert/strict';
import { answering, eventually, expectCodes, run, show, step, treeItem, write } from './driver.mjs';

const FIRST_MESSAGE = ['Stable', 'First user message'];

const click = ({ command }) => run(command.command, ...(command.arguments ?? []));
const expectStart = (pattern) =>
  eventually(async () => assert.match((await treeItem('Started in')).description, pattern));

step('the view of who reads what leads to an agent in one click', async () => {
  write('.git/HEAD', '');
  write('.codex/config.toml', '');
  write('api/AGENTS.md', 'Keep handlers small.\n'.repeat(2000));
  write('api/index.ts', '');
  await run('promptInspector.showReaders');
  const codex = await eventually(() => treeItem('api/AGENTS.md', 'Codex'));
  assert.match(codex.description, /^reads part · when started in api/);
  await click(codex);
  await eventually(() => treeItem(...FIRST_MESSAGE, 'AGENTS.md'));
});

step('the working folder follows the active file until it is pinned', async () => {
  await show('api/index.ts');
  await expectStart(/api · follows/);
  await eventually(() => treeItem(...FIRST_MESSAGE, 'api/AGENTS.md'));
  await show('AGENTS.md');
  await expectStart(/workspace · follows/);

  await answering('promptInspector.pickWorkingFolder', 'workspace/api');
  await expectStart(/api · pinned/);
  await expectCodes('api/AGENTS.md', ['truncated']);
  await answering('promptInspector.pickWorkingFolder', 'Follow the active file');
  await expectStart(/workspace · follows/);
});
