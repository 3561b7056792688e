import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Focus } from './focus';
import { firstLossIn, goTo } from './show-fixes';

/** Lies beside the copy, to tell the window that opens it. */
const FIRST_RUN = 'prompt-inspector-first-run';

/** Opens a fresh copy each time, so that trying the fixes spoils nothing. */
export async function openExample(context: vscode.ExtensionContext): Promise<void> {
  const parent = await mkdtemp(path.join(os.tmpdir(), 'prompt-inspector-'));
  const copy = path.join(parent, 'example');
  await cp(context.asAbsolutePath('media/example'), copy, { recursive: true });
  await writeFile(path.join(parent, FIRST_RUN), '');
  const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
  await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(copy), {
    forceNewWindow,
  });
}

/** In a fresh copy, shows the cut file with the sidebar, and the walkthrough in a tab behind it. */
export async function welcomeToExample(
  { extension }: vscode.ExtensionContext,
  focus: Focus,
): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? '';
  if (path.basename(folder) !== 'example') return;
  const isFresh = await rm(path.join(folder, '..', FIRST_RUN)).then(
    () => true,
    () => false,
  );
  if (!isFresh) return;
  await vscode.commands.executeCommand(
    'workbench.action.openWalkthrough',
    `${extension.id}#firstUse`,
  );
  await vscode.commands.executeCommand('promptInspector.prompt.focus');
  await focus.command(async (overview) => {
    const place = firstLossIn(overview);
    if (place) await goTo(place);
  })();
  const message = 'The faded text never reaches the model.';
  if (await vscode.window.showInformationMessage(message, 'Show the Fixes')) {
    await vscode.commands.executeCommand('promptInspector.showFixes');
  }
}
