// A real prompt in place of the placeholders.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { answering, append, eventually, replacing, run, step } from './driver.mjs';
import { treeItem, uriOf, write } from './driver.mjs';

const COMMAND = 'promptInspector.pickCapture';
const PROMPT = [
  'You are a stand-in.',
  '## Tooling\nStand-in words.',
  '# Project Context',
  '## AGENTS.md\nAs it was.',
  '<!-- OPENCLAW_CACHE_BOUNDARY -->',
  '## Runtime\nStand-in words.',
].join('\n');

const expectCopy = (pattern) =>
  eventually(async () => {
    await run('promptInspector.copyPrompt');
    assert.match(await vscode.env.clipboard.readText(), pattern);
  });

step('a chosen capture gives the built-in text, around unsaved files', async () => {
  write('prompt.txt', PROMPT);
  const showOpenDialog = async () => [uriOf('prompt.txt')];
  try {
    await replacing(vscode.window, { showOpenDialog }, () => answering(COMMAND, 'A file…'));
    await append('AGENTS.md', '\nMind the buoys.\n');
    await expectCopy(/^You are a stand-in\..*Mind the buoys\..*## Runtime/s);
    await run('promptInspector.prompt.focus');
    await eventually(async () =>
      assert.match((await treeItem('Capture')).description, /^plain text, .* old/),
    );
    await answering(COMMAND, 'None');
    await expectCopy(/built-in, not shown/);
  } finally {
    await answering(COMMAND, 'Automatic');
    await run('workbench.action.focusFirstEditorGroup');
    await run('workbench.action.files.revert');
    fs.rmSync(uriOf('prompt.txt').fsPath);
  }
});
