import { cp, mkdtemp } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';

/** Opens a fresh copy each time, so that trying the fixes spoils nothing. */
export async function openExample(context: vscode.ExtensionContext): Promise<void> {
  const copy = path.join(await mkdtemp(path.join(os.tmpdir(), 'prompt-inspector-')), 'example');
  await cp(context.asAbsolutePath('media/example'), copy, { recursive: true });
  const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
  await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(copy), {
    forceNewWindow,
  });
}
