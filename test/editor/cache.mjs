// An agent keeps rewriting a section, and the plan moves it as one edit.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { codesIn, eventually, run, show, step, textOf, treeItem, write } from './driver.mjs';

const planTab = () =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .find(({ label }) => label.startsWith('Cache Plan'));

step('changes on disk raise a finding, and the plan cures it in one undoable edit', async () => {
  await vscode.workspace.saveAll();
  await run('workbench.action.closeAllEditors');
  const original = await textOf('USER.md');
  const memory = await textOf('MEMORY.md');
  for (let day = 1; day <= 12; day++) {
    write('USER.md', `${original}\n## Errands\n\nFetch ${'more '.repeat(day)}rope.\n`);
    await eventually(async () => {
      await run('promptInspector.copyPrompt');
      assert.ok(
        (await vscode.env.clipboard.readText()).includes(`Fetch ${'more '.repeat(day)}rope`),
      );
    });
  }
  await eventually(() => assert.ok(codesIn('USER.md').includes('frequently-edited')));
  await eventually(() => treeItem('Cache history', 'Errands'));

  await run('promptInspector.optimise');
  await eventually(() => assert.ok(planTab()));
  assert.ok((await textOf('USER.md')).includes('Errands'));
  await run('promptInspector.applyPlan');
  await eventually(async () => assert.match(await textOf('MEMORY.md'), /BOUNDARY.*## Errands/s));
  assert.deepEqual([planTab(), (await textOf('USER.md')).includes('Errands')], [undefined, false]);

  await show('USER.md');
  await run('undo');
  await eventually(async () => assert.equal(await textOf('MEMORY.md'), memory));
  assert.ok((await textOf('USER.md')).includes('Errands'));
  write('USER.md', original);
});
