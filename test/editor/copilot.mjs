// Copilot Chat, whose prompt depends on the editor's own settings and on what is attached.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, expectCodes, expectCopy, problemsIn, run, show } from './driver.mjs';
import { step } from './steps.mjs';

const RULE = '.github/instructions/web.instructions.md';
const COPILOT = {
  '.github/copilot-instructions.md': 'Use pnpm.\n',
  [RULE]: '---\napplyTo: "web/**"\n---\nUse tabs.\n',
  'AGENTS.md': 'Run the tests.\n',
  'web/app.js': '',
};

const setChat = (name, value) =>
  vscode.workspace.getConfiguration('chat').update(name, value, vscode.ConfigurationTarget.Global);

step("Copilot Chat follows the editor's chat settings", COPILOT, async () => {
  await show('AGENTS.md');
  try {
    await setChat('useAgentsMdFile', false);
    await eventually(() =>
      assert.match(problemsIn('AGENTS.md')[0].message, /chat\.useAgentsMdFile is off/),
    );
  } finally {
    await setChat('useAgentsMdFile', undefined);
  }
  await expectCodes('AGENTS.md', []);
});

step(
  'Copilot Chat gets a scoped rule once a matching file is the active one',
  COPILOT,
  async () => {
    await show('.github/copilot-instructions.md');
    await expectCopy(/^(?![^]*Use tabs)[^]*Use pnpm/);
    await show('web/app.js');
    await run('promptInspector.followActiveFile');
    await expectCopy(/Use tabs/);
    await run('promptInspector.followActiveFile');
  },
);
