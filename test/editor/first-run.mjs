// What a user meets in the first hour.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import {
  answering,
  append,
  codesIn,
  eventually,
  expectCodes,
  problemsIn,
  replacing,
  run as command,
  show,
  surfaces,
  takeFix,
  textOf,
  treeItem,
  uriOf,
  write,
} from './driver.mjs';
import {
  BOUNDARY,
  MAIN_FILES,
  OPENCLAW,
  projectFile,
  README,
  STAMP,
  TWO_AGENTS,
  WITH_VOLATILE,
} from './fixtures.mjs';
import { step } from './steps.mjs';

/** A release that no longer loads TOOLS.md, and keeps MEMORY.md from group chats. */
const NEWER_RELEASE = { ...OPENCLAW, ...projectFile({ harness: 'openclaw@2026.9.6' }) };

const copied = (name) =>
  command(`promptInspector.${name}`).then(() => vscode.env.clipboard.readText());

step(
  'a window with no instruction files shows the welcome view and starts no server',
  README,
  async () => {
    await show('README.md');
    await command('promptInspector.prompt.focus');
    assert.deepEqual((await treeItem()).children, []);
    assert.equal((await surfaces()).server.isStarted, false);
  },
);

step('the six main files appear in the tree, in prompt order', README, async () => {
  for (const [name, text] of Object.entries(MAIN_FILES)) write(name, text);
  await show('SOUL.md');
  await eventually(async () => {
    const { children } = await treeItem('Stable');
    assert.deepEqual(
      children.filter((label) => label.endsWith('.md')),
      Object.keys(MAIN_FILES),
    );
  });
  assert.match((await treeItem('Stable', 'SOUL.md')).description, /^\d+ tokens$/);
  assert.equal((await treeItem()).children[0], 'Everything is sent');
});

step('a click on a heading goes to its line', OPENCLAW, async () => {
  const { command: click } = await treeItem('Stable', 'AGENTS.md', 'Rules', 'Money');
  await command(click.command, ...click.arguments);
  await eventually(() => {
    const { document, selection } = vscode.window.activeTextEditor;
    assert.equal(document.lineAt(selection.start).text, '## Money');
  });
});

step('the hover, the lens and the status bar give token counts', OPENCLAW, async () => {
  const editor = await show('SOUL.md');
  const [hover] = await command(
    'vscode.executeHoverProvider',
    uriOf('SOUL.md'),
    new vscode.Position(2, 1),
  );
  assert.match(
    hover.contents[0].value,
    /This paragraph:\*\* 3 tokens.*20,000 characters.*Sent by OpenClaw.*\[Details\]/s,
  );
  const [lens] = await command('vscode.executeCodeLensProvider', uriOf('SOUL.md'));
  assert.match(lens.command.title, /^6 tokens sent by OpenClaw/);
  editor.selection = new vscode.Selection(2, 0, 2, 7);
  const { status } = await surfaces();
  await eventually(() => assert.match(status.text, /^2 selected · 6 \/ ~[\d,]+ tokens$/));
  await show('README.md');
  await eventually(() => assert.equal(status.text, undefined));
});

step(
  'a typed time stamp gets a warning, and the fix moves it under Volatile',
  OPENCLAW,
  async () => {
    await append('SOUL.md', `\n${STAMP}\n`);
    await expectCodes('SOUL.md', ['volatile-in-stable']);
    const [{ range, severity }] = problemsIn('SOUL.md');
    assert.equal(severity, vscode.DiagnosticSeverity.Warning);
    await takeFix('SOUL.md', range, 'Move below the cache boundary');
    await expectCodes('SOUL.md', []);
    assert.equal(await textOf('SOUL.md'), MAIN_FILES['SOUL.md']);
    await eventually(() => treeItem('Volatile', 'MEMORY.md', 'From SOUL.md', STAMP));
  },
);

step(
  'each part of the prompt can be copied, and placeholders are mentioned',
  WITH_VOLATILE,
  async () => {
    const messages = [];
    const showInformationMessage = async (message) => void messages.push(message);
    await replacing(vscode.window, { showInformationMessage }, async () => {
      const [stable, volatile] = [await copied('copyStable'), await copied('copyVolatile')];
      assert.ok(stable.includes('Be kind.') && volatile.includes(STAMP));
      assert.equal(await copied('copyPrompt'), `${stable}\n${BOUNDARY}\n${volatile}`);
      assert.doesNotMatch(await copied('copyFiles'), /built-in/);
    });
    assert.deepEqual(
      messages.map((message) => message.includes('placeholders')),
      [true, true, true],
    );
  },
);

step('the read-only prompt follows typing', OPENCLAW, async () => {
  await command('promptInspector.showPrompt');
  await append('IDENTITY.md', 'Role: front desk\n');
  await eventually(() => {
    const { document } = vscode.window.visibleTextEditors.find(
      (editor) => editor.document.uri.scheme === 'prompt-inspector',
    );
    assert.match(document.getText(), /IDENTITY\.md\nName: Heron\nRole: front desk\n/);
  });
});

step('Try a Limit fades the cut, and touches no config', OPENCLAW, async () => {
  await answering('promptInspector.tryLimit', 'Per-file limit', '1,000');
  await expectCodes('USER.md', ['truncated']);
  const faded = vscode.languages.getDiagnostics(uriOf('USER.md'));
  assert.ok(faded.every(({ tags }) => tags.includes(vscode.DiagnosticTag.Unnecessary)));
  await eventually(() => treeItem('Trying 1,000'));
  assert.deepEqual(
    fs.readdirSync(uriOf('.').fsPath).filter((name) => !name.endsWith('.md')),
    [],
  );
  await command('promptInspector.stopTrying');
  await expectCodes('USER.md', []);
});

step('Try a Limit takes no absurd value, and ends at the real one', OPENCLAW, async () => {
  const isTrying = async () =>
    (await treeItem()).children.some((label) => label.startsWith('Trying'));
  await answering('promptInspector.tryLimit', 'Per-file limit', '1,000');
  await answering('promptInspector.tryLimit', 'Per-file limit', '1e30');
  await eventually(() => treeItem('Trying 1,000'));
  await answering('promptInspector.tryLimit', 'Per-file limit', '20000');
  await eventually(async () => assert.ok(!(await isTrying())));
});

step(
  'a config written on disk cuts a file, and text can be moved out of the prompt',
  OPENCLAW,
  async () => {
    await eventually(() => {
      write('openclaw.json', TWO_AGENTS['openclaw.json']);
      assert.deepEqual(codesIn('USER.md'), ['truncated']);
    });
    await show('USER.md');
    await takeFix('USER.md', problemsIn('USER.md')[0].range, 'Move out of the prompt');
    await eventually(() => assert.ok(!codesIn('USER.md').includes('truncated')));
    const [, moved] = /read `(.+)`/.exec(await textOf('USER.md'));
    assert.match(await textOf(moved), /^## From USER\.md\n\n## \w+\n\nLikes/);
  },
);

step('a change on disk is seen while a log file is written without a pause', OPENCLAW, async () => {
  const logging = setInterval(() => fs.appendFileSync(uriOf('agent.log').fsPath, 'tick\n'), 100);
  const hasBootstrap = async () => (await treeItem('Stable')).children.includes('BOOTSTRAP.md');
  try {
    await eventually(() => assert.ok(fs.readFileSync(uriOf('agent.log').fsPath).length > 25));
    write('BOOTSTRAP.md', 'Say hello.\n');
    await eventually(async () => assert.ok(await hasBootstrap()));
    fs.rmSync(uriOf('BOOTSTRAP.md').fsPath);
    await eventually(async () => assert.ok(!(await hasBootstrap())));
  } finally {
    clearInterval(logging);
  }
});

step(
  'the pickers change the agent, the release and the kind of session',
  { ...OPENCLAW, ...TWO_AGENTS },
  async () => {
    await answering('promptInspector.pickAgent', 'OpenClaw · night');
    await eventually(async () => assert.match((await treeItem('OpenClaw')).description, /^night/));
    await answering('promptInspector.pickHarness', 'OpenClaw 2026.9.6');
    await eventually(async () =>
      assert.match((await treeItem('Not loaded', 'TOOLS.md')).tooltip, /retired/),
    );
    await answering('promptInspector.pickSession', 'subagent');
    await eventually(() => treeItem('Not loaded', 'SOUL.md'));
    await answering('promptInspector.pickSession', 'Automatic');
    await eventually(() => treeItem('Stable', 'SOUL.md'));
  },
);

step('the same choices are settings', NEWER_RELEASE, async () => {
  const settings = vscode.workspace.getConfiguration('promptInspector');
  await settings.update('session', 'group', vscode.ConfigurationTarget.Workspace);
  await eventually(() => treeItem('Not loaded', 'MEMORY.md'));
  await settings.update('session', undefined, vscode.ConfigurationTarget.Workspace);
  await eventually(() => treeItem('Stable', 'MEMORY.md'));
});

step('all of MEMORY.md can go below the boundary', OPENCLAW, async () => {
  const editor = await show('MEMORY.md');
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'Current time: 14:05\n\n'));
  await expectCodes('MEMORY.md', ['volatile-in-stable']);
  await takeFix('MEMORY.md', problemsIn('MEMORY.md')[0].range, 'Move the whole file below');
  await expectCodes('MEMORY.md', []);
  assert.ok((await textOf('MEMORY.md')).startsWith(`${BOUNDARY}\nCurrent time`));
});

step("a finding's code opens its entry in the manual", NEWER_RELEASE, async () => {
  await expectCodes('TOOLS.md', ['not-loaded']);
  await command('vscode.open', problemsIn('TOOLS.md')[0].code.target);
  await eventually(() => {
    const { document, selection } = vscode.window.activeTextEditor;
    assert.equal(document.lineAt(selection.active.line).text, '## not-loaded');
  });
});

step('a finding can be ignored', NEWER_RELEASE, async () => {
  await expectCodes('TOOLS.md', ['not-loaded']);
  await show('TOOLS.md');
  await takeFix('TOOLS.md', problemsIn('TOOLS.md')[0].range, 'Ignore this finding');
  await expectCodes('TOOLS.md', []);
  assert.deepEqual(JSON.parse(await textOf('.prompt-inspector.json')), {
    harness: 'openclaw@2026.9.6',
    ignore: [{ code: 'not-loaded', file: 'TOOLS.md' }],
  });
});

step('Open Example Workspace opens a copy of the example', README, async () => {
  let opened;
  const executeCommand = async (name, folder) =>
    void (opened = name === 'vscode.openFolder' ? folder : opened);
  await replacing(vscode.commands, { executeCommand }, (real) =>
    real.executeCommand('promptInspector.openExample'),
  );
  assert.deepEqual(fs.readdirSync(opened.fsPath).sort(), [
    '.prompt-inspector.json',
    'README.md',
    'openclaw.json',
    'workspace',
    'workspace-night',
  ]);
});
