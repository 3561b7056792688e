// The final prompt beside another, with the summary under them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as vscode from 'vscode';
import { answering, append, eventually, run, show, surfaces, uriOf } from './driver.mjs';
import { OPENCLAW } from './fixtures.mjs';
import { step } from './steps.mjs';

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

step(
  'comparing with a kind of session shows the exact prompts, and what is lost',
  OPENCLAW,
  async () => {
    await answering(COMMAND, 'subagent');
    assert.equal(comparisonTabs()[0].label, 'Final Prompt: main session → subagent session');
    await run('promptInspector.copyPrompt');
    const { before, after } = await sides();
    assert.equal(before, await vscode.env.clipboard.readText());
    assert.ok(before.includes('SOUL.md') && !after.includes('SOUL.md'));
    await eventually(async () => assert.match(await summary(), /^Lost: SOUL\.md/));
    await close();
  },
);

step('comparing with a revision follows typing', OPENCLAW, async () => {
  git('init');
  git('add', '--all');
  git('commit', '--message', 'Save');
  await show('AGENTS.md');
  await run('workbench.action.focusSecondEditorGroup');
  await answering(COMMAND, 'Another revision…', 'HEAD');
  await eventually(async () => assert.match(await summary(), /^Same/));
  await append('AGENTS.md', '\n## Moorings\n');
  await eventually(async () => {
    const { before, after } = await sides();
    assert.ok(!before.includes('Moorings') && after.includes('Moorings'));
    assert.match(await summary(), /^Changed: AGENTS\.md.*First change: .* your text/s);
  });
  await close();
});
