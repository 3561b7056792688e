import * as vscode from 'vscode';
import type { Overview, View } from '../../server/src/protocol';
import type { Server } from './server';

/** The workspace that the sidebar and the commands are about: that of the last file looked at. */
export class Focus implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;
  private wanted?: string;
  private shown?: string;
  private view?: View;

  constructor(private readonly server: Server) {
    const follow = (editor: vscode.TextEditor | undefined): void => {
      if (editor?.document.uri.scheme === 'file') this.moveTo(editor.document.uri.toString());
    };
    follow(vscode.window.activeTextEditor);
    this.subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(follow),
      server.onDidChange(() => this.changed.fire()),
    );
  }

  /** To one prompt. Its harness and agent then stay, whichever of their files is active. */
  lookAt(uri: string): void {
    this.shown = uri;
    this.moveTo(uri);
  }

  /** To a workspace, or to the one that a file belongs to. Any other URI changes nothing. */
  moveTo(uri: string): void {
    this.wanted = uri;
    this.changed.fire();
  }

  show(view: View | undefined): void {
    this.view = view;
    this.changed.fire();
  }

  async overview(): Promise<Overview | null> {
    const { wanted } = this;
    const uris = [wanted, this.shown].filter((uri) => uri !== undefined);
    const overview = await this.server.request('promptInspector/overview', {
      uris,
      view: this.view,
    });
    // A late answer must not undo `lookAt`.
    if (overview && wanted === this.wanted) this.shown = overview.uri;
    return overview;
  }

  /** A command that needs a workspace, and says so when there is none. */
  command(run: (overview: Overview) => unknown): () => Promise<void> {
    return async () => {
      this.server.start();
      const overview = await this.overview();
      if (overview) await run(overview);
      else void offerExample();
    };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

async function offerExample(): Promise<void> {
  const message = 'There are no instruction files here, such as AGENTS.md or SOUL.md.';
  if (await vscode.window.showInformationMessage(message, 'Open Example Workspace')) {
    await vscode.commands.executeCommand('promptInspector.openExample');
  }
}
