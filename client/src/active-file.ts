import * as vscode from 'vscode';
import type { Picking } from './pickers';

/** Shows the prompt as it is once the agent has read whichever file is active. */
export class ActiveFile implements vscode.Disposable {
  private following?: vscode.Disposable;

  toggle({ picks, overview, offered: { activeFileOption: option } }: Picking): void {
    if (this.following) return this.dispose();
    if (option === undefined) {
      void vscode.window.showInformationMessage(
        "This harness's system prompt does not depend on the files that the agent reads.",
      );
      return;
    }
    const set = (path?: string): void => picks.setTrials(overview.rootUri, { [option]: path });
    const follow = (editor: vscode.TextEditor | undefined): void => {
      if (editor?.document.uri.scheme === 'file') set(editor.document.uri.fsPath);
    };
    follow(vscode.window.activeTextEditor);
    this.following = vscode.Disposable.from(vscode.window.onDidChangeActiveTextEditor(follow), {
      dispose: () => set(),
    });
  }

  dispose(): void {
    this.following?.dispose();
    this.following = undefined;
  }
}
