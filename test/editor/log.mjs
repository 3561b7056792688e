// The log, as a user would read it and paste it into a bug report.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { append, eventually, expectCopy, run, show, surfaces } from './driver.mjs';
import { OPENCLAW, projectFile } from './fixtures.mjs';
import { step } from './steps.mjs';

const set = (name, value) =>
  vscode.workspace
    .getConfiguration('promptInspector')
    .update(name, value, vscode.ConfigurationTarget.Workspace);

/** What Show Log shows to have been logged during `action`. */
async function loggedDuring(action) {
  const { log } = (await surfaces()).server;
  const mark = randomUUID();
  log.info(mark);
  await action();
  log.info(mark);
  await run('promptInspector.showLog');
  return eventually(() => {
    const { document } = vscode.window.visibleTextEditors.find(
      (editor) => editor.document.uri.scheme === 'output',
    );
    const parts = document.getText().split(mark);
    assert.equal(parts.length, 3);
    return parts[1];
  });
}

step('Show Log shows how a server ended, also after a restart', OPENCLAW, async () => {
  await expectCopy(/Be kind/);
  const text = await loggedDuring(async () => {
    const { serverProcess } = (await surfaces()).server.client;
    await run('promptInspector.restartServer');
    await eventually(() => assert.equal(serverProcess.exitCode, 0));
  });
  assert.match(text, /Server process exited successfully/);
});

step('the trace setting turns the trace on and off at once', OPENCLAW, async () => {
  const copy = () => expectCopy(/Be kind/);
  assert.doesNotMatch(await loggedDuring(copy), /Sending/);
  await set('trace.server', 'messages');
  const text = await loggedDuring(copy);
  assert.match(text, /Sending request 'promptInspector\/prompt.*Received response/s);
  assert.doesNotMatch(text, /Params:|Result:/);
  await set('trace.server', 'off');
  assert.doesNotMatch(await loggedDuring(copy), /Sending/);
});

step(
  'a verbose trace holds no text of a config, a setting, a file or a capture',
  {
    ...OPENCLAW,
    ...projectFile({ capture: 'prompt.txt' }),
    'openclaw.json': '{ "gateway": { "auth": { "token": "private-key" } } }',
    'prompt.txt': 'private-capture\n## Tooling\nWords.\n# Project Context\n## AGENTS.md\nOld.',
  },
  async () => {
    await set('trace.server', 'verbose');
    const text = await loggedDuring(async () => {
      await show('openclaw.json');
      await set('cache', { model: 'private-setting' });
      await append('SOUL.md', 'private-typing\n');
      await expectCopy(/private-capture.*private-typing/s);
    });
    assert.match(
      text,
      /didOpen'\.\nParams: .*"uri":"file:[^"]*openclaw\.json".*"text":"<53 chars>"/,
    );
    assert.match(text, /"model":"<15 chars>"/);
    assert.doesNotMatch(text, /private-|Be kind/);
  },
);
