// The same folder then comes to serve the other harnesses too.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  answering,
  append,
  eventually,
  expectCodes,
  problemsIn,
  replacing,
  run,
  show,
  step,
  takeFix,
  textOf,
  treeItem,
  uriOf,
  write,
} from './driver.mjs';

const UNKNOWN = 'Cache split unknown';

async function switchTo(name) {
  await answering('promptInspector.pickHarness', name);
  await eventually(() => treeItem(name));
}
const setOption = (...answers) => answering('promptInspector.pickOption', ...answers);

step('WednesdayAI says that it is modelled, and that USER.md is only listed', async () => {
  await switchTo('WednesdayAI');
  assert.match((await treeItem('WednesdayAI')).label, /modelled from documentation/);
  assert.match((await treeItem('Not loaded', 'USER.md')).description, /only listed/);
});

step('Qoder nests an import, links to it, and reports a broken one', async () => {
  write('style.md', 'Short sentences.\n');
  await switchTo('Qoder');
  await append('AGENTS.md', '\n@style.md and @gone.md\n');
  await expectCodes('AGENTS.md', ['broken-import']);
  await eventually(async () =>
    assert.match(
      (await treeItem(UNKNOWN, 'AGENTS.md', 'style.md')).description,
      /Project · include/,
    ),
  );
  const links = await run('vscode.executeLinkProvider', uriOf('AGENTS.md'));
  assert.deepEqual(
    links.map(({ target }) => target.fsPath),
    [uriOf('style.md').fsPath],
  );
});

step('a rule for some paths loads once one of them is the active file', async () => {
  write('.qoder/rules/web.md', '---\npaths: web/**\n---\nUse tabs.\n');
  write('web/app.js', '');
  await eventually(() => treeItem('Loads later', '.qoder/rules/web.md'));
  await show('web/app.js');
  await run('promptInspector.followActiveFile');
  await eventually(() => treeItem(UNKNOWN, '.qoder/rules/web.md'));
  await run('promptInspector.followActiveFile');
  await eventually(() => treeItem('Loads later', '.qoder/rules/web.md'));
});

step('LLxprt Code completes and explains variables, and warns of an unknown one', async () => {
  write('prompts/core.md', 'You are {{MODEL}}.\n');
  await switchTo('LLxprt Code');
  const showOpenDialog = async () => [uriOf('prompts')];
  await replacing(vscode.window, { showOpenDialog }, () => setOption('promptsDir'));
  await setOption('model', 'Another value…', 'heron-1');
  await append('prompts/core.md', 'Ask {{MODLE}} on {{');
  await expectCodes('prompts/core.md', ['unknown-variable']);
  const at = (command, line, character) =>
    run(command, uriOf('prompts/core.md'), new vscode.Position(line, character));
  const { items } = await at('vscode.executeCompletionItemProvider', 1, 19);
  assert.ok(items.some(({ label }) => label === 'SESSION_STARTED_AT'));
  const [hover] = await at('vscode.executeHoverProvider', 0, 12);
  assert.match(hover.contents[0].value, /MODEL\*\* is “heron-1”\. It changes/);
});

step('picks are saved to the project file, beside what is there', async () => {
  await run('promptInspector.savePicks');
  const { harness, options, ignore } = JSON.parse(await textOf('.prompt-inspector.json'));
  assert.deepEqual(
    [harness, options, ignore.length],
    ['llxprt', { promptsDir: 'prompts', model: 'heron-1' }, 1],
  );
  await eventually(async () =>
    assert.match((await treeItem('LLxprt Code', 'Model')).description, /heron-1/),
  );
});

step("a time in OpenHands's static block moves to a new suffix", async () => {
  write('system.md', 'Be brief.\n\nCurrent time: 14:05\n');
  await switchTo('OpenHands');
  const showOpenDialog = async () => [uriOf('system.md')];
  await replacing(vscode.window, { showOpenDialog }, () => setOption('system_prompt_file'));
  await show('system.md');
  await expectCodes('system.md', ['preset-replaced', 'volatile-in-stable']);
  await takeFix('system.md', problemsIn('system.md')[1].range, 'Move below the cache boundary');
  await eventually(() =>
    treeItem('Volatile', '.openhands/suffix.md', 'From system.md', 'Current time'),
  );
});
