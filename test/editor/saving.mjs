// A fix is checked when it is taken, and its text is on the disk at every moment.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { append, eventually, expectCodes, expectMessage, onPage, problemsIn } from './driver.mjs';
import { replacing, run, saved, show, takeFix, textOf, uriOf, write } from './driver.mjs';
import { BOUNDARY, OPENCLAW, projectFile, STAMP, TWO_AGENTS } from './fixtures.mjs';
import { pageStep, step } from './steps.mjs';

const REOPEN_MS = 5000;
const SOUL = `# Soul\n\nBe kind.\n\n${STAMP}\n`;
const STAMPED = { ...OPENCLAW, 'SOUL.md': SOUL };
const RETIRED = { ...OPENCLAW, ...projectFile({ harness: 'openclaw@2026.9.6' }) };
const pathOf = (name) => uriOf(name).fsPath;
const modeOf = (name) => fs.statSync(pathOf(name)).mode & 0o777;
const activeName = () =>
  vscode.workspace.asRelativePath(vscode.window.activeTextEditor.document.uri, false);
const unsaved = () =>
  vscode.workspace.textDocuments
    .filter(({ isDirty }) => isDirty)
    .map(({ uri }) => vscode.workspace.asRelativePath(uri, false));

async function fix(name, code, beginning) {
  await show(name);
  await expectCodes(name, [code]);
  await takeFix(name, problemsIn(name)[0].range, beginning);
}

async function focusInMenu(beginning) {
  const editor = await show('SOUL.md');
  await expectCodes('SOUL.md', ['volatile-in-stable']);
  const { start } = problemsIn('SOUL.md')[0].range;
  editor.selection = new vscode.Selection(start, start);
  let openedAt = 0;
  await eventually(async () => {
    const focused = await onPage('focusedAction');
    // The menu closes when the diagnostics under it are replaced.
    if (!focused && Date.now() - openedAt > REOPEN_MS) {
      openedAt = Date.now();
      await run('editor.action.quickFix');
    }
    if (focused && !focused.startsWith(beginning)) await run('selectNextCodeAction');
    assert.ok(focused?.startsWith(beginning), `The menu is at: ${focused}`);
  });
}

pageStep(
  'saving: a move is refused when its closed destination changes under the open menu',
  { ...STAMPED, 'MEMORY.md': 'Likes tea.' },
  async () => {
    const theirs = 'Is allergic to peanuts.\nLikes tea.';
    await focusInMenu('Move below');
    write('MEMORY.md', theirs);
    await expectMessage(/MEMORY\.md has changed since/, () => onPage('press', 'Enter'));
    assert.deepEqual([saved('MEMORY.md'), saved('SOUL.md'), unsaved()], [theirs, SOUL, []]);

    await focusInMenu('Move below');
    await expectMessage(/Saved MEMORY\.md, SOUL\.md/, () => onPage('press', 'Enter'));
    assert.ok(saved('MEMORY.md').startsWith(`${theirs}\n\n${BOUNDARY}`));
  },
);

pageStep(
  'saving: the menu says why a fix is not offered',
  { ...STAMPED, 'MEMORY.md': 'a'.repeat(30_000) },
  async () => {
    await focusInMenu('Why not "Move below the cache boundary"');
    await expectMessage(/is not offered\. .*MEMORY\.md/, () => onPage('press', 'Enter'));
  },
);

step("saving: a move out is shown, and survives Undo, Don't Save and Redo", STAMPED, async () => {
  fs.chmodSync(pathOf('SOUL.md'), 0o600);
  const mode = modeOf('SOUL.md');
  await fix('SOUL.md', 'volatile-in-stable', 'Move out of the prompt');
  const [, moved] = /`(.+\.md)`/.exec(saved('SOUL.md'));
  assert.deepEqual([saved(moved).includes(STAMP), modeOf(moved), unsaved()], [true, mode, []]);
  await eventually(() => {
    const { document, selection } = vscode.window.visibleTextEditors.find(
      (editor) => editor.document.fileName === pathOf(moved),
    );
    assert.ok(document.getText(selection).includes(STAMP));
  });
  assert.equal(activeName(), 'SOUL.md');

  const undo = async () => {
    await run('undo');
    await eventually(() => assert.ok(!fs.existsSync(pathOf('memory'))));
    assert.equal(saved('SOUL.md'), SOUL);
  };
  await undo();
  await run('redo');
  await eventually(() => assert.ok(!saved('SOUL.md').includes(STAMP)));
  assert.deepEqual([saved(moved).includes(STAMP), modeOf(moved)], [true, mode]);
  await undo();
  await show('SOUL.md');
  await run('workbench.action.revertAndCloseActiveEditor');
  assert.equal(saved('SOUL.md'), SOUL);
});

step('saving: typing in the source stays unsaved, and so does its undo', STAMPED, async () => {
  await append('SOUL.md', '\nHalf a thou');
  await expectMessage(/Saved MEMORY\.md\. Save SOUL\.md yourself/, () =>
    fix('SOUL.md', 'volatile-in-stable', 'Move below'),
  );
  assert.deepEqual([saved('MEMORY.md').includes(STAMP), saved('SOUL.md')], [true, SOUL]);
  await run('undo');
  await eventually(() => assert.equal(saved('MEMORY.md'), OPENCLAW['MEMORY.md']));
  assert.deepEqual([await textOf('SOUL.md'), saved('SOUL.md')], [`${SOUL}\nHalf a thou`, SOUL]);
});

step('saving: typing in the destination is saved only when the user agrees', STAMPED, async () => {
  await append('MEMORY.md', 'Mine.\n');
  const move = () => fix('SOUL.md', 'volatile-in-stable', 'Move below');
  await expectMessage(/must save MEMORY\.md/, move);
  assert.deepEqual([await textOf('SOUL.md'), saved('MEMORY.md')], [SOUL, OPENCLAW['MEMORY.md']]);
  await replacing(vscode.window, { showWarningMessage: async (_, button) => button }, move);
  await eventually(() => assert.ok(!saved('SOUL.md').includes(STAMP)));
  assert.match(saved('MEMORY.md'), /Mine\..*Last updated/s);
});

step('saving: a destination that is unsaved and changed on disk stops it', STAMPED, async () => {
  await append('MEMORY.md', 'Mine.\n');
  write('MEMORY.md', 'Theirs.\n');
  await expectMessage(/MEMORY\.md has changed on disk/, () =>
    fix('SOUL.md', 'volatile-in-stable', 'Move below'),
  );
  assert.deepEqual(
    [saved('MEMORY.md'), saved('SOUL.md'), unsaved()],
    ['Theirs.\n', SOUL, ['MEMORY.md']],
  );
});

step('saving: an open destination that the editor has reloaded is used', STAMPED, async () => {
  await show('MEMORY.md');
  write('MEMORY.md', 'Theirs.\n');
  await eventually(async () => assert.equal(await textOf('MEMORY.md'), 'Theirs.\n'));
  await fix('SOUL.md', 'volatile-in-stable', 'Move below');
  assert.match(saved('MEMORY.md'), /^Theirs\..*Last updated/s);
});

step('saving: a merge deletes last, and its undo brings the file back', RETIRED, async () => {
  for (const name of ['AGENTS.md', 'TOOLS.md']) fs.chmodSync(pathOf(name), 0o600);
  const mode = modeOf('TOOLS.md');
  await fix('TOOLS.md', 'not-loaded', 'Merge into');
  assert.match(saved('AGENTS.md'), /called shed/);
  assert.deepEqual([fs.existsSync(pathOf('TOOLS.md')), activeName()], [false, 'AGENTS.md']);
  await run('undo');
  await eventually(() => assert.equal(saved('AGENTS.md'), OPENCLAW['AGENTS.md']));
  assert.deepEqual([saved('TOOLS.md'), modeOf('TOOLS.md')], [OPENCLAW['TOOLS.md'], mode]);
});

step(
  'saving: Raise and Ignore are saved and in front, where Undo takes them back',
  { ...OPENCLAW, ...TWO_AGENTS },
  async () => {
    await fix('USER.md', 'truncated', 'Raise');
    assert.deepEqual([activeName(), unsaved()], ['openclaw.json', []]);
    assert.notEqual(saved('openclaw.json'), TWO_AGENTS['openclaw.json']);
    await run('undo');
    await eventually(() => assert.equal(saved('openclaw.json'), TWO_AGENTS['openclaw.json']));

    await fix('USER.md', 'truncated', 'Ignore this finding');
    assert.deepEqual([activeName(), unsaved()], ['.prompt-inspector.json', []]);
    assert.match(saved('.prompt-inspector.json'), /truncated/);
    await expectCodes('USER.md', []);
    const [{ tags }] = vscode.languages.getDiagnostics(uriOf('USER.md'));
    assert.deepEqual(tags, [vscode.DiagnosticTag.Unnecessary]);
    await run('undo');
    await eventually(() => assert.ok(!fs.existsSync(pathOf('.prompt-inspector.json'))));
    await expectCodes('USER.md', ['truncated']);
  },
);
