import * as vscode from 'vscode';
import type { Overview } from '../../server/src/protocol';
import type { Picks } from './picks';
import type { Server } from './server';

/** Moves the picks into the project file, where the command line and the team get them too. */
export async function savePicks(
  server: Server,
  picks: Picks,
  { uri, rootUri }: Overview,
): Promise<void> {
  const picked = picks.of(rootUri);
  if (Object.keys(picked).length === 0) {
    void vscode.window.showInformationMessage(
      'There is nothing to save. Select a harness, an agent, a session, a capture or a launch option first.',
    );
    return;
  }
  const saving = await server.request('promptInspector/save', { uri, picked });
  if (!saving || !(await server.apply(saving.edit))) {
    void vscode.window.showErrorMessage(
      '.prompt-inspector.json cannot be edited. Correct the problem in it first.',
    );
    return;
  }
  const { document } = await vscode.window.showTextDocument(vscode.Uri.parse(saving.uri));
  if (!document.isDirty || (await document.save())) await picks.replace(rootUri, saving.remaining);
}
