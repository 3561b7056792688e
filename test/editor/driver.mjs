import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';

const PATIENCE_MS = 30_000;

/** Does one of the actions in `page-server.mjs`, and gives its result. */
export async function onPage(action, ...args) {
  const response = await new Promise((resolve, reject) =>
    http
      .request({ socketPath: process.env.PAGE_SOCKET, method: 'POST' }, resolve)
      .on('error', reject)
      .end(JSON.stringify({ action, args })),
  );
  const { result, error } = await json(response);
  return error ? assert.fail(error) : result;
}

/** Repeats `check` until it stops throwing, and gives its result. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(50);
    }
  }
}

export const run = (command, ...args) => vscode.commands.executeCommand(command, ...args);
export const surfaces = () =>
  vscode.extensions.getExtension('prompt-inspector.prompt-inspector').activate();

export const uriOf = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
export function writeFile(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
export const write = (name, text) => writeFile(uriOf(name).fsPath, text);

export const saved = (name) => fs.readFileSync(uriOf(name).fsPath, 'utf8');

export const textOf = async (name) =>
  (await vscode.workspace.openTextDocument(uriOf(name))).getText();
export const show = (name) =>
  vscode.window.showTextDocument(uriOf(name), { viewColumn: 1, preview: false });

export async function append(name, text) {
  const editor = await show(name);
  await editor.edit((edit) => edit.insert(editor.document.positionAt(Infinity), text));
}

export const problemsIn = (name) =>
  vscode.languages
    .getDiagnostics(uriOf(name))
    .filter(({ source }) => source === 'Prompt Inspector')
    .filter(({ severity }) => severity !== vscode.DiagnosticSeverity.Hint);
export const codesIn = (name) => problemsIn(name).map(({ code }) => code?.value ?? code);

/** In any order. */
export const expectCodes = (name, codes) =>
  eventually(() => assert.deepEqual(codesIn(name).sort(), codes.toSorted()));

export const expectCopy = (pattern) =>
  eventually(async () => {
    await run('promptInspector.copyPrompt');
    assert.match(await vscode.env.clipboard.readText(), pattern);
  });

export async function takeFix(name, range, beginning) {
  const actions = await run('vscode.executeCodeActionProvider', uriOf(name), range);
  const action = actions.find(({ title }) => title.startsWith(beginning));
  if (!action) throw new Error(`No "${beginning}" among: ${actions.map(({ title }) => title)}`);
  await run(action.command.command, ...action.command.arguments);
}

/** The tree's item at that path of labels, with the labels of its children. */
export async function treeItem(...labels) {
  const { tree } = await surfaces();
  let node;
  for (const label of labels) {
    const rows = tree.getChildren(node);
    const items = rows.map((row) => tree.getTreeItem(row));
    const found = items.map((item) => item.label);
    // A file's row has its name alone, and its path in the tooltip.
    const isIt = (item) =>
      label.includes('/')
        ? item.tooltip?.split('\n')[0].endsWith(label)
        : item.label.startsWith(label);
    node = rows[items.findIndex(isIt)];
    if (!node) throw new Error(`The tree has no ${labels.join(' > ')}, only: ${found.join(', ')}`);
  }
  const children = tree.getChildren(node).map((child) => tree.getTreeItem(child).label);
  return { ...(node && tree.getTreeItem(node)), children };
}

/** Runs `action` while members of an API namespace are replaced, as no test can click a dialog. */
export async function replacing(namespace, members, action) {
  const originals = Object.fromEntries(Object.keys(members).map((name) => [name, namespace[name]]));
  Object.assign(namespace, members);
  try {
    return await action(originals);
  } finally {
    Object.assign(namespace, originals);
  }
}

/** Runs `action`, and waits for a notification that matches. Nobody clicks its buttons. */
export function expectMessage(pattern, action) {
  const messages = [];
  const note = async (message) => void messages.push(message);
  const members = { showInformationMessage: note, showWarningMessage: note };
  return replacing(vscode.window, members, async () => {
    await action();
    await eventually(() => assert.match(messages.join('\n'), pattern));
  });
}

/** Runs a command whose dialogs get these answers in turn: a label to pick, or text to type. */
export function answering(command, ...answers) {
  const showQuickPick = async (items) => {
    const label = answers.shift();
    return (
      items.find((item) => item.label === label) ?? assert.fail(`There is no "${label}" to pick.`)
    );
  };
  const showInputBox = async () => answers.shift();
  return replacing(vscode.window, { showQuickPick, showInputBox }, () => run(command));
}
