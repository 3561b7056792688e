// An OpenClaw workspace, as the other harnesses read it.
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
  takeFix,
  textOf,
  treeItem,
  uriOf,
  write,
} from './driver.mjs';
import { OPENCLAW, projectFile } from './fixtures.mjs';
import { step } from './steps.mjs';

const UNKNOWN = 'Prompt';

async function switchTo(name) {
  await answering('promptInspector.pickHarness', name);
  await eventually(() => treeItem(name));
}
const setOption = (...answers) => answering('promptInspector.pickOption', ...answers);

async function pickLlxprt() {
  write('prompts/core.md', 'You are {{MODEL}}.\n');
  await switchTo('LLxprt Code');
  const showOpenDialog = async () => [uriOf('prompts')];
  await replacing(vscode.window, { showOpenDialog }, () => setOption('promptsDir'));
  await setOption('model', 'Another value…', 'heron-1');
}

step(
  'WednesdayAI says that it is modelled, and that USER.md is only listed',
  OPENCLAW,
  async () => {
    await switchTo('WednesdayAI');
    assert.match((await treeItem('WednesdayAI')).description, /modelled from documentation/);
    assert.match((await treeItem('Not loaded', 'USER.md')).tooltip, /only listed/);
  },
);

step('Qoder nests an import, links to it, and reports a broken one', OPENCLAW, async () => {
  write('style.md', 'Short sentences.\n');
  await switchTo('Qoder');
  await append('AGENTS.md', '\n@style.md and @gone.md\n');
  // The second is OpenClaw's, which has no imports and is still checked.
  await expectCodes('AGENTS.md', ['broken-import', 'broken-import']);
  await eventually(async () =>
    assert.match((await treeItem(UNKNOWN, 'AGENTS.md', 'style.md')).description, /^\S+ tokens/),
  );
  const links = await run('vscode.executeLinkProvider', uriOf('AGENTS.md'));
  assert.deepEqual(
    links.map(({ target }) => target.fsPath),
    [uriOf('style.md').fsPath],
  );
});

step('a rule for some paths loads once one of them is the active file', OPENCLAW, async () => {
  await switchTo('Qoder');
  write('.qoder/rules/web.md', '---\npaths: web/**\n---\nUse tabs.\n');
  write('web/app.js', '');
  await eventually(() => treeItem('Loads later', '.qoder/rules/web.md'));
  await show('web/app.js');
  await run('promptInspector.followActiveFile');
  await eventually(() => treeItem(UNKNOWN, '.qoder/rules/web.md'));
  await run('promptInspector.followActiveFile');
  await eventually(() => treeItem('Loads later', '.qoder/rules/web.md'));
});

step(
  'LLxprt Code completes and explains variables, and warns of an unknown one',
  OPENCLAW,
  async () => {
    await pickLlxprt();
    await append('prompts/core.md', 'Ask {{MODLE}} on {{');
    await expectCodes('prompts/core.md', ['unknown-variable']);
    const at = (command, line, character) =>
      run(command, uriOf('prompts/core.md'), new vscode.Position(line, character));
    const { items } = await at('vscode.executeCompletionItemProvider', 1, 19);
    assert.ok(items.some(({ label }) => label === 'SESSION_STARTED_AT'));
    const [hover] = await at('vscode.executeHoverProvider', 0, 12);
    assert.match(hover.contents[0].value, /MODEL\*\* is “heron-1”\. It changes/);
  },
);

step(
  'picks are saved to the project file, beside what is there',
  { ...OPENCLAW, ...projectFile({ ignore: [{ code: 'not-loaded' }] }) },
  async () => {
    await pickLlxprt();
    await run('promptInspector.savePicks');
    const { harness, options, ignore } = JSON.parse(await textOf('.prompt-inspector.json'));
    assert.deepEqual(
      [harness, options, ignore.length],
      [['llxprt', 'openclaw'], { llxprt: { promptsDir: 'prompts', model: 'heron-1' } }, 1],
    );
    await eventually(async () =>
      assert.match((await treeItem('LLxprt Code', 'Model')).description, /heron-1/),
    );
  },
);

step("a time in OpenHands's static block moves to a new suffix", OPENCLAW, async () => {
  write('system.md', 'Be brief.\n\nCurrent time: 14:05\n');
  await switchTo('OpenHands');
  const showOpenDialog = async () => [uriOf('system.md')];
  await replacing(vscode.window, { showOpenDialog }, () => setOption('system_prompt_file'));
  await show('system.md');
  await expectCodes('system.md', ['preset-replaced', 'volatile-in-stable']);
  const { range } = problemsIn('system.md').find(({ code }) => code.value === 'volatile-in-stable');
  await takeFix('system.md', range, 'Move below the cache boundary');
  await eventually(() =>
    treeItem('Volatile', '.openhands/suffix.md', 'From system.md', 'Current time'),
  );
});
