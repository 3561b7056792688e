// The coding agents, which can be started in any folder of a repository.
import assert from 'node:assert/strict';
import { answering, eventually, expectCodes, run, show, treeItem } from './driver.mjs';
import { OPENCLAW } from './fixtures.mjs';
import { step } from './steps.mjs';

const FIRST_MESSAGE = ['Stable', 'First user message'];

const REPOSITORY = {
  ...OPENCLAW,
  '.git/HEAD': '',
  '.codex/config.toml': '',
  'api/AGENTS.md': 'Keep handlers small.\n'.repeat(2000),
  'api/index.ts': '',
};

const click = ({ command }) => run(command.command, ...(command.arguments ?? []));
const expectStart = (pattern) =>
  eventually(async () => assert.match((await treeItem('Started in')).description, pattern));

step('the view of who reads what leads to an agent in one click', REPOSITORY, async () => {
  await run('promptInspector.showReaders');
  const codex = await eventually(() => treeItem('api/AGENTS.md', 'Codex'));
  assert.match(codex.description, /^reads part · when started in api/);
  await click(codex);
  await eventually(() => treeItem(...FIRST_MESSAGE, 'AGENTS.md'));
});

step('the working folder follows the active file until it is pinned', REPOSITORY, async () => {
  await answering('promptInspector.pickHarness', 'Codex');
  await run('promptInspector.showSections');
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
