// Fixes that are more than a text edit. They start from the OpenClaw workspace of the first run.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { append, codesIn, eventually, expectCodes, problemsIn, run, show } from './driver.mjs';
import { step, takeFix, textOf, uriOf, write } from './driver.mjs';

const bytesOf = (name) => fs.readFileSync(uriOf(name).fsPath);
const namesLike = (pattern) =>
  fs.readdirSync(uriOf('.').fsPath).filter((name) => pattern.test(name));

async function fix(name, code, beginning) {
  await expectCodes(name, [code]);
  await takeFix(name, problemsIn(name)[0].range, beginning);
}

step('a rename to the right case keeps unsaved text, and can be undone', async () => {
  write('bootstrap.md', 'Say hello.\n');
  await append('bootstrap.md', 'Then ask.\n');
  await fix('bootstrap.md', 'not-loaded', 'Rename to BOOTSTRAP.md');
  assert.deepEqual(namesLike(/^bootstrap/i), ['BOOTSTRAP.md']);
  assert.equal(await textOf('BOOTSTRAP.md'), 'Say hello.\nThen ask.\n');
  await expectCodes('bootstrap.md', []);
  await show('BOOTSTRAP.md');
  await run('undo');
  await eventually(() => assert.deepEqual(namesLike(/^bootstrap/i), ['bootstrap.md']));
  await vscode.workspace.fs.delete(uriOf('bootstrap.md'));
});

step('a re-save as UTF-8 keeps unsaved text, can be undone, and lasts', async () => {
  const name = 'skills/tide/SKILL.md';
  const text = '---\r\ndescription: Marées\r\n---\r\n';
  const inUtf16 = (some) => Buffer.from(`\uFEFF${some}`, 'utf16le');
  async function resave() {
    await show(name);
    await eventually(() => assert.ok(codesIn(name).includes('garbled')));
    await takeFix(name, new vscode.Range(0, 0, 0, 0), 'Re-save as UTF-8');
    assert.deepEqual(bytesOf(name), Buffer.from(`${text}Noon.`));
    await expectCodes(name, []);
  }
  write(name, inUtf16(text));
  await append(name, 'Noon.');
  await resave();
  await run('undo');
  await eventually(() => assert.deepEqual(bytesOf(name), inUtf16(`${text}Noon.`)));
  await resave();
  await append(name, ' Dusk.');
  await run('workbench.action.files.save');
  assert.deepEqual(bytesOf(name), Buffer.from(`${text}Noon. Dusk.`));
  assert.deepEqual(fs.readdirSync(uriOf('skills/tide').fsPath), ['SKILL.md']);
  await vscode.workspace.fs.delete(uriOf('skills'), { recursive: true });
});

step("Raise edits the agent's own key, and one undo takes it back", async () => {
  const before = await textOf('openclaw.json');
  await append('IDENTITY.md', 'Tall and grey. '.repeat(700));
  await fix('IDENTITY.md', 'truncated', 'Raise bootstrapMaxChars of agent "night"');
  await expectCodes('IDENTITY.md', []);
  assert.equal(await textOf('openclaw.json'), before.replace('9000', '13000'));
  await show('openclaw.json');
  await run('undo');
  await expectCodes('IDENTITY.md', ['truncated']);
  await show('IDENTITY.md');
  await run('undo');
  await expectCodes('IDENTITY.md', []);
});
