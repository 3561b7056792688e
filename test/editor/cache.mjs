// An agent keeps rewriting a section, and the plan moves it as one edit.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  append,
  expectMessage,
  saved,
  codesIn,
  eventually,
  run,
  textOf,
  treeItem,
  write,
} from './driver.mjs';
import { OPENCLAW } from './fixtures.mjs';
import { step } from './steps.mjs';

const planTab = () =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .find(({ label }) => label.startsWith('Cache Plan'));

step(
  'changes on disk raise a finding, and the plan cures it in one undoable edit',
  OPENCLAW,
  async () => {
    const original = OPENCLAW['USER.md'];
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
    await append('README.md', 'Mine.');
    await expectMessage(/The cache plan is applied\. Saved/, () =>
      run('promptInspector.applyPlan'),
    );
    assert.match(saved('MEMORY.md'), /BOUNDARY.*## Errands/s);
    assert.deepEqual([planTab(), saved('USER.md').includes('Errands')], [undefined, false]);

    await run('undo');
    await eventually(() => assert.equal(saved('MEMORY.md'), OPENCLAW['MEMORY.md']));
    assert.ok(saved('USER.md').includes('Errands'));
    assert.ok((await textOf('README.md')).endsWith('Mine.'));
  },
);
