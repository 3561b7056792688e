// LSP cannot put bytes in a new file, so the server's edit leaves the old file behind. Ours need not.
import * as vscode from 'vscode';
import type { Recoding } from '../../server/src/protocol';

const RECODE = 'promptInspector.recode';

async function recode({ uri: given, text }: Recoding): Promise<void> {
  const uri = vscode.Uri.parse(given);
  // An undo brings back only what was saved.
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.isDirty && !(await document.save())) return;

  const aside = uri.with({ path: `${uri.path}.${Date.now()}.bak` });
  const edit = new vscode.WorkspaceEdit();
  edit.renameFile(uri, aside);
  // VS Code undoes neighbouring file operations first to last, unless a text edit parts them.
  edit.insert(aside, new vscode.Position(0, 0), '');
  edit.createFile(uri, { contents: new TextEncoder().encode(text) });
  edit.deleteFile(aside);
  if (await vscode.workspace.applyEdit(edit)) await vscode.window.showTextDocument(uri);
}

export const registerRecoding = (): vscode.Disposable =>
  vscode.commands.registerCommand(RECODE, recode);

export function recodeInPlace(action: vscode.CodeAction | vscode.Command): void {
  const { data } = action as { data?: Recoding };
  if (!data || !(action instanceof vscode.CodeAction)) return;
  action.edit = undefined;
  action.command = { title: action.title, command: RECODE, arguments: [data] };
}
