import * as vscode from 'vscode';
import type { Picking } from './pickers';

/** Shows a folder's prompt as it is once the agent has whichever of its files is active. */
export class ActiveFile implements vscode.Disposable {
  private readonly byFolder = new Map<string, vscode.Disposable>();

  toggle({ picks, overview, offered: { activeFileOption: option } }: Picking): void {
    const { rootUri } = overview;
    this.byFolder.get(rootUri)?.dispose();
    if (this.byFolder.delete(rootUri)) return;
    if (option === undefined) {
      void vscode.window.showInformationMessage(
        "This agent's prompt does not depend on which files it reads or is given.",
      );
      return;
    }
    const folder = vscode.Uri.parse(rootUri).path.replace(/\/?$/, '/').toLowerCase();
    const set = (path?: string): void => picks.setTrials(overview, { [option]: path });
    const follow = (editor: vscode.TextEditor | undefined): void => {
      const uri = editor?.document.uri;
      if (uri?.scheme === 'file' && uri.path.toLowerCase().startsWith(folder)) set(uri.fsPath);
    };
    follow(vscode.window.activeTextEditor);
    const following = vscode.window.onDidChangeActiveTextEditor(follow);
    this.byFolder.set(rootUri, vscode.Disposable.from(following, { dispose: () => set() }));
  }

  dispose(): void {
    for (const following of this.byFolder.values()) following.dispose();
  }
}
