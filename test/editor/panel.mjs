// The inspector panel: its host in any editor, and its page where a browser can be driven.
import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  append,
  codesIn,
  eventually,
  expectCodes,
  onPage,
  run,
  show,
  surfaces,
  textOf,
  uriOf,
} from './driver.mjs';
import { OPENCLAW, WITH_VOLATILE } from './fixtures.mjs';
import { pageStep, step } from './steps.mjs';

const MARKUP = '<img src=x onerror=alert(1)>';
const GAUGE = '.gauge:has-text("IDENTITY.md")';
const SLIDER = '.dial:has-text("Per-file") .slider';
const FIELD = '.dial:has-text("Per-file") .field';

const HEADING = `\n## ${MARKUP}\n\n${'Wades in the shallows.\n'.repeat(40)}`;
const FILES = {
  ...WITH_VOLATILE,
  'IDENTITY.md': OPENCLAW['IDENTITY.md'] + HEADING,
  'openclaw.json': JSON.stringify({ agents: { defaults: { bootstrapMaxChars: 9000 } } }),
};

const tabs = () =>
  vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ label }) => label === 'Inspector');
const panel = async () => (await surfaces()).panel;
const gauge = async () =>
  (await panel()).shown.picture.files.items.find(({ label }) => label === 'IDENTITY.md');
const expectOnPage = (action, selector, pattern) =>
  eventually(async () => assert.match(String(await onPage(action, selector)), pattern));
const expectCursorAt = (name, line) =>
  eventually(() => {
    const { document, selection } = vscode.window.activeTextEditor;
    assert.equal(document.uri.fsPath, uriOf(name).fsPath);
    assert.equal(document.lineAt(selection.start).text, line);
  });

/** Unlike `append`, it leaves the focus where it is. */
async function editUnseen(name, text) {
  const document = await vscode.workspace.openTextDocument(uriOf(name));
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, document.positionAt(Infinity), text);
  await vscode.workspace.applyEdit(edit);
}

async function openInspector() {
  await show('IDENTITY.md');
  await run('workbench.action.closeSidebar');
  await run('promptInspector.openInspector');
  await eventually(async () => assert.ok(await gauge()));
}

async function hideInspector() {
  const { viewColumn } = tabs()[0].group;
  await vscode.window.showTextDocument(uriOf('README.md'), { viewColumn });
}

step('the inspector opens only when asked, once, and follows typing', OPENCLAW, async () => {
  assert.equal(tabs().length, 0);
  const original = await textOf('IDENTITY.md');
  await show('IDENTITY.md');
  await run('workbench.action.closeSidebar');
  await run('promptInspector.openInspector');
  await run('promptInspector.openInspector');
  await eventually(async () => assert.equal((await gauge()).used, original.trimEnd().length));
  assert.equal(tabs().length, 1);

  await append('IDENTITY.md', HEADING);
  const { length } = (await textOf('IDENTITY.md')).trimEnd();
  await eventually(async () => assert.equal((await gauge()).used, length));
});

step("the inspector opens only its picture's files, and tries only its limits", FILES, async () => {
  await openInspector();
  const host = await panel();
  const { place } = host.shown.picture.heaviest.find(({ label }) => label === MARKUP);
  await show('SOUL.md');
  for (const message of [
    null,
    { type: 'open', place: { uri: place.uri } },
    { type: 'open', place: { ...place, uri: uriOf('README.md').toString() } },
    { type: 'try', option: 'bootstrapMaxChars', value: -1, serial: 0 },
    { type: 'try', option: 'bootstrapMaxChars', value: '200', serial: 0 },
    { type: 'try', option: 'setupCompleted', value: 1, serial: 0 },
    { type: 'session', kind: 'party' },
  ]) {
    await host.receive(message);
  }
  assert.equal(vscode.window.activeTextEditor.document.uri.fsPath, uriOf('SOUL.md').fsPath);
  assert.deepEqual(host.picks.trialsOf(host.shown.overview), {});
  assert.equal(host.picks.of(host.shown.overview.rootUri).session, undefined);

  await host.receive({ type: 'open', place });
  await expectCursorAt('IDENTITY.md', `## ${MARKUP}`);
  await host.receive({ type: 'try', option: 'bootstrapMaxChars', value: 500, serial: 0 });
  await eventually(async () => assert.equal((await gauge()).state, 'cut'));
  await run('promptInspector.stopTrying');
  await eventually(async () => assert.equal((await gauge()).state, 'fits'));
});

pageStep(
  'the page draws the prompt in proportion, and markup in a heading stays text',
  FILES,
  async () => {
    await openInspector();
    await expectOnPage(
      'labels',
      '.whole button',
      /AGENTS\.md.*SOUL\.md.*Cache boundary, set by MEM/,
    );
    await eventually(async () =>
      assert.ok((await onPage('texts', '.weight .name')).includes(MARKUP)),
    );
    assert.deepEqual(await onPage('texts', 'img'), []);

    const { slices } = (await panel()).shown.picture.bar.zones[0];
    const [a, b] = await Promise.all(
      ['IDENTITY.md', 'USER.md'].map(async (name) => {
        const width = await onPage('width', `.enlarged [aria-label^="${name}"]`);
        return width / slices.find(({ label }) => label === name).tokens;
      }),
    );
    assert.ok(Math.abs(a / b - 1) < 0.02, `${a} and ${b} pixels a token`);
  },
);

pageStep('a click on the page opens the source beside it', FILES, async () => {
  await openInspector();
  await onPage('click', '.enlarged [aria-label^="SOUL.md"]');
  await expectCursorAt('SOUL.md', '# Soul');
  await onPage('click', '.weight:has-text("onerror")');
  await expectCursorAt('IDENTITY.md', `## ${MARKUP}`);
  assert.ok(tabs()[0].isActive);
});

pageStep(
  'a slider changes the cut while it is dragged, and Reset puts it back',
  FILES,
  async () => {
    await openInspector();
    await onPage('pointAt', SLIDER, 0.22);
    await onPage('hold');
    await expectOnPage('labels', `${GAUGE} .legend button`, /^Kept start.*Lost.*Kept end/);
    await expectOnPage('texts', '[role=status]', /^Trying other limits/);
    const first = Number(await onPage('value', FIELD));
    await onPage('pointAt', SLIDER, 0.12);
    await eventually(async () => assert.ok((await gauge()).limit.value < first));
    await onPage('release');
    await eventually(() => assert.ok(codesIn('IDENTITY.md').includes('truncated')));

    const { range } = (await gauge()).parts.find(({ kind }) => kind === 'lost').place;
    await onPage('click', `${GAUGE} .track .lost`);
    await eventually(() => {
      const { start, end } = vscode.window.activeTextEditor.selection;
      assert.deepEqual([start.line, end.line], [range.start.line, range.end.line]);
    });

    await onPage('click', '.reset');
    await expectOnPage('value', FIELD, /^9000$/);
    await expectCodes('IDENTITY.md', []);
    assert.deepEqual(await onPage('refusals'), []);
  },
);

pageStep('the page works by keyboard, and keeps its focus through an edit', FILES, async () => {
  await openInspector();
  await onPage('focus', SLIDER);
  for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowLeft']) await onPage('press', key);
  await expectOnPage('value', FIELD, /^6000$/);
  await onPage('fill', FIELD, '1234');
  await expectOnPage('texts', `${GAUGE} .figure`, /of 1,234 characters/);
  for (const key of ['Tab', 'Enter']) await onPage('press', key);
  await expectOnPage('value', FIELD, /^9000$/);

  await onPage('focus', '.reach th:has-text("AGENTS.md") button');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown'])
    await onPage('press', key);
  await expectOnPage('labels', ':focus', /^SOUL\.md in sub-agents: not sent/);
  for (const key of ['Tab', 'Home']) await onPage('press', key);
  await expectOnPage('labels', ':focus', /^<img/);
  await editUnseen('IDENTITY.md', `\n## Fish\n\n${'Eats eels, then more eels.\n'.repeat(60)}`);
  await expectOnPage('texts', '.weight .name', /^Fish,<img/);
  await onPage('press', 'Enter');
  await expectCursorAt('IDENTITY.md', `## ${MARKUP}`);
});

step('a hidden inspector is not updated, and catches up when shown', FILES, async () => {
  await openInspector();
  const before = (await gauge()).used;
  await hideInspector();
  await editUnseen('IDENTITY.md', '\nCurrent time: 14:05\n');
  await expectCodes('IDENTITY.md', ['volatile-in-stable']);
  assert.equal((await gauge()).used, before);
  await run('promptInspector.openInspector');
  await eventually(async () => assert.ok((await gauge()).used > before));
});

pageStep(
  'the page comes back where it was, and has broken no rule of its policy',
  FILES,
  async () => {
    await openInspector();
    await onPage('focus', '.weight');
    const isScrolled = async () => assert.ok((await onPage('scroll')) > 0);
    await eventually(isScrolled);
    await hideInspector();
    await eventually(async () => assert.equal(await onPage('webviews'), 0));
    await run('promptInspector.openInspector');
    await eventually(isScrolled);
    assert.deepEqual(await onPage('refusals'), []);
    await onPage('addInlineStyle');
    await expectOnPage('refusals', undefined, /inline style/);
    assert.ok((await onPage('width', 'main')) > 0);
  },
);

step('a closed inspector forgets its picture', FILES, async () => {
  await openInspector();
  await vscode.window.tabGroups.close(tabs());
  await eventually(async () => assert.equal((await panel()).shown, undefined));
});
