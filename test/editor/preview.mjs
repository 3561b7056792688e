// The final prompt leads to its sources, and back.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, run, show, uriOf } from './driver.mjs';
import { OPENCLAW } from './fixtures.mjs';
import { step } from './steps.mjs';

const preview = () =>
  vscode.window.visibleTextEditors.find(
    ({ document }) => document.uri.scheme === 'prompt-inspector',
  );

step('Reveal in Prompt selects the line, and Go to Source leads back', OPENCLAW, async () => {
  const editor = await show('AGENTS.md');
  editor.selection = new vscode.Selection(2, 1, 2, 1);
  await run('promptInspector.revealInPrompt');
  await eventually(() =>
    assert.equal(preview().document.getText(preview().selection), 'Ask first.\n'),
  );

  const { document, selection, viewColumn } = preview();
  const [source] = await run('vscode.executeDefinitionProvider', document.uri, selection.start);
  assert.deepEqual([source.uri.fsPath, source.range.start.line], [uriOf('AGENTS.md').fsPath, 2]);

  await show('README.md');
  await vscode.window.showTextDocument(document, {
    viewColumn,
    selection: selection.with({ end: selection.start }),
  });
  await run('promptInspector.goToSource');
  await eventually(() =>
    assert.equal(vscode.window.activeTextEditor.document.uri.fsPath, uriOf('AGENTS.md').fsPath),
  );
});

step(
  'the final prompt has an outline and folds by section, and is the copied text',
  OPENCLAW,
  async () => {
    await run('promptInspector.showPrompt');
    await eventually(async () => {
      const { document } = preview();
      const zones = await run('vscode.executeDocumentSymbolProvider', document.uri);
      assert.deepEqual(
        zones.map(({ name }) => name),
        ['Stable', 'Volatile'],
      );
      const { range } = zones[0].children.find(({ name }) => name === 'AGENTS.md');
      const folds = await run('vscode.executeFoldingRangeProvider', document.uri);
      assert.ok(
        folds.some(({ start, end }) => start === range.start.line && end === range.end.line),
      );
      await run('promptInspector.copyPrompt');
      assert.equal(document.getText(), await vscode.env.clipboard.readText());
    });
  },
);

step('Reveal in Prompt is right after an edit while the preview was hidden', OPENCLAW, async () => {
  await run('promptInspector.showPrompt');
  const { viewColumn } = await eventually(() => preview() ?? assert.fail('It is not open yet.'));
  await vscode.window.showTextDocument(uriOf('README.md'), { viewColumn, preview: false });
  const editor = await show('AGENTS.md');
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'One.\nTwo.\n'));
  editor.selection = new vscode.Selection(4, 1, 4, 1);
  await run('promptInspector.revealInPrompt');
  assert.equal(preview().document.getText(preview().selection), 'Ask first.\n');
});
