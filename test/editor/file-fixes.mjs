// Fixes that are more than a text edit.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { append, codesIn, eventually, expectCodes, problemsIn, run, show } from './driver.mjs';
import { replacing, surfaces, takeFix, textOf, uriOf, write } from './driver.mjs';
import { OPENCLAW, projectFile, TWO_AGENTS } from './fixtures.mjs';
import { step } from './steps.mjs';

const AS_NIGHT = { ...OPENCLAW, ...TWO_AGENTS, ...projectFile({ agent: 'night' }) };

const bytesOf = (name) => fs.readFileSync(uriOf(name).fsPath);
const namesLike = (pattern) =>
  fs.readdirSync(uriOf('.').fsPath).filter((name) => pattern.test(name));

async function fix(name, code, beginning) {
  await expectCodes(name, [code]);
  await takeFix(name, problemsIn(name)[0].range, beginning);
}

step('a rename to the right case keeps unsaved text, and can be undone', OPENCLAW, async () => {
  write('bootstrap.md', 'Say hello.\n');
  await append('bootstrap.md', 'Then ask.\n');
  await fix('bootstrap.md', 'not-loaded', 'Rename to BOOTSTRAP.md');
  assert.deepEqual(namesLike(/^bootstrap/i), ['BOOTSTRAP.md']);
  assert.equal(await textOf('BOOTSTRAP.md'), 'Say hello.\nThen ask.\n');
  await expectCodes('bootstrap.md', []);
  await show('BOOTSTRAP.md');
  await run('undo');
  await eventually(() => assert.deepEqual(namesLike(/^bootstrap/i), ['bootstrap.md']));
});

step('a re-save as UTF-8 keeps unsaved text, can be undone, and lasts', OPENCLAW, async () => {
  const name = 'skills/tide/SKILL.md';
  const text = '---\r\ndescription: Marées\r\n---\r\n';
  const inUtf16 = (some) => Buffer.from(`\uFEFF${some}`, 'utf16le');
  async function resave() {
    await show(name);
    await eventually(() => assert.ok(codesIn(name).includes('garbled')));
    await replacing(vscode.window, { showWarningMessage: async (_, button) => button }, () =>
      takeFix(name, new vscode.Range(0, 0, 0, 0), 'Re-save as UTF-8'),
    );
    await eventually(() => assert.deepEqual(bytesOf(name), Buffer.from(`${text}Noon.`)));
    await (await surfaces()).fixes.whenIdle();
    await expectCodes(name, []);
    assert.equal(await textOf(name), `${text}Noon.`);
    assert.equal(fs.statSync(uriOf(name).fsPath).mode, mode);
  }
  write(name, inUtf16(text));
  fs.chmodSync(uriOf(name).fsPath, 0o600);
  const { mode } = fs.statSync(uriOf(name).fsPath);
  await append(name, 'Noon.');
  await resave();
  await run('undo');
  await eventually(() => assert.deepEqual(bytesOf(name), inUtf16(`${text}Noon.`)));
  await (await surfaces()).fixes.whenIdle();
  await resave();
  await append(name, ' Dusk.');
  await run('workbench.action.files.save');
  assert.deepEqual(bytesOf(name), Buffer.from(`${text}Noon. Dusk.`));
  assert.deepEqual(fs.readdirSync(uriOf('skills/tide').fsPath), ['SKILL.md']);
});

step("Raise edits the agent's own key, and one undo takes it back", AS_NIGHT, async () => {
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
