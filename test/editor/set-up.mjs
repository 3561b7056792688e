// Gives each step a clean window. Picks, trials, history, documents and undo stacks all go by URI,
// so a new folder leaves them behind without the cost of a new server.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { eventually, onPage, run, surfaces, uriOf, writeFile } from './driver.mjs';

const { Global, Workspace } = vscode.ConfigurationTarget;

const currentFolder = () => vscode.workspace.workspaceFolders[0].uri;

async function closeEditors() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run('workbench.action.revertAndCloseActiveEditor');
  }
  await run('workbench.action.closeAllGroups');
}

async function resetSettings() {
  const { contributes } = vscode.extensions.getExtension(
    'prompt-inspector.prompt-inspector',
  ).packageJSON;
  const settings = vscode.workspace.getConfiguration();
  for (const name of Object.keys(contributes.configuration.properties)) {
    const { globalValue, workspaceValue } = settings.inspect(name);
    if (globalValue !== undefined) await settings.update(name, undefined, Global);
    if (workspaceValue !== undefined) await settings.update(name, undefined, Workspace);
  }
}

async function resetViews() {
  const { focus, activeFile } = await surfaces();
  activeFile.dispose();
  focus.show(undefined);
  if (process.env.PAGE_SOCKET) await onPage('reset');
  await vscode.env.clipboard.writeText('');
  await run('notifications.clearAll');
  await run('workbench.action.closePanel');
  await run('promptInspector.prompt.focus');
}

/** Through the editor, which then drops its documents: unsaved ones, and those without a tab. */
async function deleteFolder(uri) {
  const edit = new vscode.WorkspaceEdit();
  edit.deleteFile(uri, { recursive: true, ignoreIfNotExists: true });
  assert.ok(await vscode.workspace.applyEdit(edit));
}

async function openNewFolder(files) {
  const scratch = path.dirname(vscode.workspace.workspaceFile.fsPath);
  const folder = path.join(fs.mkdtempSync(path.join(scratch, 'step-')), 'workspace');
  fs.mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFile(path.join(folder, name), text);

  const old = currentFolder();
  const uri = vscode.Uri.file(folder);
  let listener;
  await new Promise((resolve) => {
    listener = vscode.workspace.onDidChangeWorkspaceFolders(resolve);
    const { length } = vscode.workspace.workspaceFolders;
    assert.ok(vscode.workspace.updateWorkspaceFolders(0, length, { uri }));
  }).finally(() => listener.dispose());
  await deleteFolder(old);
}

/** The editor starts to watch a folder some time after it opens it. */
async function untilWatched() {
  const probe = uriOf('.probe').fsPath;
  const watcher = vscode.workspace.createFileSystemWatcher('**/.probe');
  let isSeen = false;
  const note = ({ fsPath }) => (isSeen ||= fsPath === probe);
  watcher.onDidCreate(note);
  watcher.onDidChange(note);
  await eventually(() => {
    fs.writeFileSync(probe, '');
    assert.ok(isSeen, 'The folder is not watched.');
  }).finally(() => watcher.dispose());
  fs.rmSync(probe);
}

/** So that no step takes the last one's rows for its own. */
async function untilShown(isWorkspace) {
  const { focus, tree } = await surfaces();
  focus.lookAt(currentFolder().toString());
  await eventually(() => {
    const [row] = tree.getChildren();
    // A row's id starts with its workspace's URI.
    const isCurrent = row?.id.includes(path.basename(path.dirname(currentFolder().fsPath)));
    assert.ok(isWorkspace ? isCurrent : !row, 'The tree does not show the new folder.');
  });
}

let isFirst = true;

/** With no files but a README, the window is as it was at first: without a server. */
export async function setUp(files) {
  const isWorkspace = Object.keys(files).some((name) => name !== 'README.md');
  await resetSettings();
  await openNewFolder(files);
  await closeEditors();
  await resetViews();
  if (!isWorkspace && !isFirst) await (await surfaces()).server.stop();
  isFirst = false;
  await untilWatched();
  await untilShown(isWorkspace);
}
