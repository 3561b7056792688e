import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, expectCodes, replacing, run, saved, show } from './driver.mjs';
import { OPENCLAW } from './fixtures.mjs';
import { step } from './steps.mjs';

const entry = (_, n) => `- Note ${n}: ${'the tide was high, '.repeat(10)}all day.\n`;

step(
  'fit to budget: the user chooses what stays',
  { ...OPENCLAW, 'MEMORY.md': `# Memory\n\n${Array.from({ length: 120 }, entry).join('')}` },
  async () => {
    await show('MEMORY.md');
    await expectCodes('MEMORY.md', ['truncated']);
    const create = vscode.window.createQuickPick;
    let picker;
    await replacing(vscode.window, { createQuickPick: () => (picker = create()) }, async () => {
      const taken = run('promptInspector.chooseWhatStays');
      await eventually(() =>
        assert.match(picker.title, /fits, at about 8\d% of 20,000 characters/),
      );
      assert.match(picker.items[0].description, /^\d+ characters$/);
      assert.equal(picker.selectedItems.at(-1), picker.items.at(-1));

      picker.selectedItems = picker.items;
      await eventually(() => assert.match(picker.title, /characters too many/));
      picker.selectedItems = picker.items.slice(0, 50);
      await eventually(() => assert.match(picker.title, /fits, at about 5\d%/));
      await run('workbench.action.acceptSelectedQuickOpenItem');
      await taken;
    });
    assert.match(
      saved('MEMORY.md'),
      /read `memory\/memory-archive\.md`\.\n\n- Note 0:.*Note 49:[^\n]*\n$/s,
    );
    assert.match(saved('memory/memory-archive.md'), /^## From MEMORY\.md.*\n\n- Note 50:/);
    await expectCodes('MEMORY.md', []);
  },
);
