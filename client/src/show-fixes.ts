import * as vscode from 'vscode';
import type { Overview, Place } from '../../server/src/protocol';
import { toRange } from './ranges';

export const firstLossIn = ({ rows }: Overview): Place | undefined =>
  rows.find(({ kind }) => kind === 'verdict')?.children?.[0]?.place;

export async function goTo({ uri, range }: Place): Promise<void> {
  const { start } = toRange(range);
  const editor = await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
    selection: new vscode.Range(start, start),
    viewColumn: vscode.ViewColumn.One,
  });
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Goes to where text is lost, and opens the menu of fixes there. */
export async function showFixes(place: Place | undefined): Promise<void> {
  if (!place) return void vscode.window.showInformationMessage('No text is lost here.');
  await goTo(place);
  await vscode.commands.executeCommand('editor.action.quickFix');
}
