import * as vscode from 'vscode';
import type { Recoding } from '../../server/src/protocol';

/** LSP cannot put bytes in a new file, so the server's edit keeps the old file. Ours need not. */
export function recodeInPlace(action: vscode.CodeAction | vscode.Command): void {
  const { data } = action as { data?: Recoding };
  if (!data || !(action instanceof vscode.CodeAction)) return;
  const uri = vscode.Uri.parse(data.uri);
  action.edit = new vscode.WorkspaceEdit();
  // Undo brings a deleted file back, and deletes an overwritten one.
  action.edit.deleteFile(uri);
  action.edit.createFile(uri, { contents: new TextEncoder().encode(data.text) });
}
