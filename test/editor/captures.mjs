// A real prompt in place of the placeholders.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { answering, append, eventually, replacing } from './driver.mjs';
import { expectCopy, treeItem, uriOf } from './driver.mjs';
import { OPENCLAW } from './fixtures.mjs';
import { step } from './steps.mjs';

const COMMAND = 'promptInspector.pickCapture';
const PROMPT = [
  'You are a stand-in.',
  '## Tooling\nStand-in words.',
  '# Project Context',
  '## AGENTS.md\nAs it was.',
  '<!-- OPENCLAW_CACHE_BOUNDARY -->',
  '## Runtime\nStand-in words.',
].join('\n');

const FILES = { ...OPENCLAW, 'prompt.txt': PROMPT };

step('a chosen capture gives the built-in text, around unsaved files', FILES, async () => {
  const showOpenDialog = async () => [uriOf('prompt.txt')];
  await replacing(vscode.window, { showOpenDialog }, () => answering(COMMAND, 'A file…'));
  await append('AGENTS.md', '\nMind the buoys.\n');
  await expectCopy(/^You are a stand-in\..*Mind the buoys\..*## Runtime/s);
  await eventually(async () =>
    assert.match((await treeItem()).children.join(), /your OpenClaw|last run/),
  );
  await answering(COMMAND, 'None');
  await expectCopy(/built-in, not shown/);
});

step(
  'a file that is no prompt is refused, and the capture in use stays',
  { ...FILES, 'notes.txt': '## Tooling\nA saw.' },
  async () => {
    const errors = [];
    for (const name of ['prompt.txt', 'notes.txt']) {
      const members = {
        showOpenDialog: async () => [uriOf(name)],
        showErrorMessage: (message) => errors.push(message),
      };
      await replacing(vscode.window, members, () => answering(COMMAND, 'A file…'));
    }
    assert.match(errors.join(), /^The capture .*notes\.txt cannot be used/);
    await expectCopy(/^You are a stand-in\./);
  },
);
