// The server dies or hangs under an unsaved edit.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  append,
  eventually,
  expectCodes,
  run,
  surfaces,
  textOf,
  treeItem,
  uriOf,
} from './driver.mjs';
import { OPENCLAW, STAMP } from './fixtures.mjs';
import { step } from './steps.mjs';

const client = async () => (await surfaces()).server.client;

const runningProcess = () =>
  eventually(async () => {
    const current = await client();
    assert.ok(current.isRunning() && !current.serverProcess.killed);
    return current.serverProcess;
  });

async function openViews() {
  await append('SOUL.md', '\nMind the tide.\n');
  await run('promptInspector.showPrompt');
  await run('promptInspector.openInspector');
  await eventually(async () => assert.ok((await surfaces()).panel.shown));
}

/** Each view follows a new edit, and still has the unsaved text from before. */
async function expectViewsToWork() {
  const { status, panel } = await surfaces();
  await append('SOUL.md', `\n## Moorings\n\n${STAMP}\n`);
  await expectCodes('SOUL.md', ['volatile-in-stable']);
  await eventually(() => treeItem('Stable', 'SOUL.md', 'Soul', 'Moorings'));
  const { length } = (await textOf('SOUL.md')).trimEnd();
  await eventually(() => {
    const { items } = panel.shown.picture.files;
    assert.equal(items.find(({ label }) => label === 'SOUL.md').used, length);
  });
  await eventually(async () => {
    const [lens, ...others] = await run('vscode.executeCodeLensProvider', uriOf('SOUL.md'));
    assert.deepEqual(others, []);
    assert.equal(parseInt(status.text), parseInt(lens.command.title));
  });
  await run('promptInspector.showPrompt');
  await eventually(() => {
    const { document } = vscode.window.visibleTextEditors.find(
      (editor) => editor.document.uri.scheme === 'prompt-inspector',
    );
    assert.match(document.getText(), /Mind the tide\.\n\n## Moorings/);
  });
  await run('workbench.action.files.revert');
  await expectCodes('SOUL.md', []);
}

/** Leaves it stopped: the client has given up. */
async function killUntilGivenUp() {
  const current = await client();
  await eventually(() => {
    if (current.isRunning()) current.serverProcess?.kill('SIGKILL');
    assert.equal(current.$state, 'stopped');
  });
}

step('a killed server comes back, and knows the unsaved text', OPENCLAW, async () => {
  await openViews();
  (await runningProcess()).kill('SIGKILL');
  await runningProcess();
  await expectViewsToWork();
});

step('a server that dies under a write comes back', OPENCLAW, async () => {
  await openViews();
  const dying = await runningProcess();
  dying.stdin.emit('error', new Error('write EPIPE'));
  dying.kill('SIGKILL');
  await runningProcess();
  await expectViewsToWork();
});

step('Restart Server brings every view back after the client gave up', OPENCLAW, async () => {
  await openViews();
  await killUntilGivenUp();
  await Promise.all([run('promptInspector.restartServer'), run('promptInspector.restartServer')]);
  // The earlier deaths no longer count.
  (await runningProcess()).kill('SIGKILL');
  await runningProcess();
  await expectViewsToWork();
});

if (process.platform !== 'win32') {
  step('Restart Server replaces a hung server that the views wait for', OPENCLAW, async () => {
    const { server, focus } = await surfaces();
    await openViews();
    const hung = await runningProcess();
    hung.kill('SIGSTOP');
    focus.show('prompt');
    await eventually(() => assert.ok(server.pending.size > 0));
    await run('promptInspector.restartServer');
    await expectViewsToWork();
    await eventually(() => assert.equal(hung.signalCode, 'SIGKILL'));
  });
}
