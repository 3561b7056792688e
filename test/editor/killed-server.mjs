// The server dies under an unsaved edit, and the user has nothing to do about it.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { append, codesIn, eventually, run, step, surfaces, treeItem } from './driver.mjs';

const isFlagged = () => codesIn('SOUL.md').includes('volatile-in-stable');

step('a killed server comes back, and knows the unsaved text', async () => {
  const { client } = (await surfaces()).server;
  await append('SOUL.md', '\nMind the tide.\n');

  const killed = client.serverProcess;
  killed.kill('SIGKILL');
  await eventually(() => assert.notEqual((client.serverProcess ?? killed).pid, killed.pid));
  await eventually(async () => {
    await run('promptInspector.copyPrompt');
    assert.match(await vscode.env.clipboard.readText(), /Mind the tide\./);
  });
  await eventually(() => treeItem('Stable', 'SOUL.md'));

  await append('SOUL.md', '\nLast updated: 2026-03-04 09:15\n');
  await eventually(() => assert.ok(isFlagged()));
  await run('workbench.action.files.revert');
  await eventually(() => assert.ok(!isFlagged()));
});
