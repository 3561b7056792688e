// The final prompt beside another, with the summary under them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { answering, append, eventually, run, step, surfaces, uriOf } from './driver.mjs';

const COMMAND = 'promptInspector.compare';

const comparisonTabs = () =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputTextDiff);

async function sides() {
  const { original, modified } = comparisonTabs()[0].input;
  const textAt = async (uri) => (await vscode.workspace.openTextDocument(uri)).getText();
  return { before: await textAt(original), after: await textAt(modified) };
}

const summary = async () =>
  (await surfaces()).comparisons.summary
    .getChildren()
    .map(({ label }) => label)
    .join('\n');

async function close() {
  await vscode.window.tabGroups.close(comparisonTabs());
  await eventually(async () => assert.equal(await summary(), ''));
}

function git(...args) {
  const identity = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.org'];
  execFileSync('git', ['-C', uriOf('.').fsPath, ...identity, ...args], { stdio: 'pipe' });
}

step('comparing with a kind of session shows the exact prompts, and what is lost', async () => {
  await answering(COMMAND, 'subagent');
  assert.equal(comparisonTabs()[0].label, 'Final Prompt: main session → subagent session');
  await run('promptInspector.copyPrompt');
  const { before, after } = await sides();
  assert.equal(before, await vscode.env.clipboard.readText());
  assert.ok(before.includes('SOUL.md') && !after.includes('SOUL.md'));
  await eventually(async () => assert.match(await summary(), /^Lost: SOUL\.md/));
  await close();
});

step('comparing with a revision follows typing', async () => {
  await vscode.workspace.saveAll();
  git('init');
  git('add', '--all');
  git('commit', '--message', 'Save');
  try {
    await run('workbench.action.focusSecondEditorGroup');
    await answering(COMMAND, 'Another revision…', 'HEAD');
    await eventually(async () => assert.match(await summary(), /^Same/));
    await append('AGENTS.md', '\n## Moorings\n');
    await eventually(async () => {
      const { before, after } = await sides();
      assert.ok(!before.includes('Moorings') && after.includes('Moorings'));
      assert.match(await summary(), /^Changed: AGENTS\.md.*First change: .* your text/s);
    });
    await run('workbench.action.files.revert');
    await close();
  } finally {
    fs.rmSync(uriOf('.git').fsPath, { recursive: true, force: true });
  }
});
