import * as vscode from 'vscode';
import type { Overview } from '../../server/src/protocol';
import type { Server } from './server';

const SCHEME = 'prompt-inspector';

/** The final prompt as a read-only document that follows every edit. Its query is the workspace. */
export class Preview implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    const refresh = (): void => {
      for (const { document } of vscode.window.visibleTextEditors) {
        if (document.uri.scheme === SCHEME) this.changed.fire(document.uri);
      }
    };
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      server.onDidChange(refresh),
    );
  }

  async provideTextDocumentContent({ query }: vscode.Uri): Promise<string> {
    const prompt = await this.server.request('promptInspector/prompt', {
      uri: query,
      part: 'whole',
    });
    return prompt?.text ?? 'This workspace is not open.';
  }

  async show({ uri, name }: Overview): Promise<void> {
    const path = `/Final Prompt (${name}).md`;
    await vscode.window.showTextDocument(vscode.Uri.from({ scheme: SCHEME, path, query: uri }), {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
