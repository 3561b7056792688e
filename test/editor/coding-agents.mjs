// The coding agents, which can be started in any folder of a repository.
import assert from 'node:assert/strict';
import { answering, eventually, expectCodes, run, show, treeItem } from './driver.mjs';
import { OPENCLAW } from './fixtures.mjs';
import { step } from './steps.mjs';

const REPOSITORY = {
  ...OPENCLAW,
  '.git/HEAD': '',
  '.codex/config.toml': '',
  'api/AGENTS.md': 'Keep handlers small.\n'.repeat(2000),
  'api/index.ts': '',
};

const click = ({ command }) => run(command.command, ...(command.arguments ?? []));
/** The row is inside the agent's own while it is the top folder. */
const expectStart = (pattern, ...parent) =>
  eventually(async () =>
    assert.match((await treeItem(...parent, 'Started in')).description, pattern),
  );

step('the view of who reads what leads to an agent in one click', REPOSITORY, async () => {
  await run('promptInspector.showReaders');
  const codex = await eventually(() => treeItem('api/AGENTS.md', 'Codex'));
  assert.match(codex.tooltip, /reads part, .*when started in api/);
  await click(codex);
  await eventually(() => treeItem('Stable', 'api/AGENTS.md'));
});

step('the working folder follows the active file until it is pinned', REPOSITORY, async () => {
  await answering('promptInspector.pickHarness', 'Codex');
  await run('promptInspector.showSections');
  await show('api/index.ts');
  await expectStart(/^api$/);
  await eventually(() => treeItem('Stable', 'api/AGENTS.md'));
  await show('AGENTS.md');
  await expectStart(/top folder/, 'Codex');

  await answering('promptInspector.pickWorkingFolder', 'workspace/api');
  await expectStart(/api · pinned/);
  await expectCodes('api/AGENTS.md', ['truncated']);
  await answering('promptInspector.pickWorkingFolder', 'Follow the active file');
  await expectStart(/top folder/, 'Codex');
});
