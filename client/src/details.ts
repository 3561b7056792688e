import * as vscode from 'vscode';
import type { Position } from '../../server/src/protocol';
import { DOCUMENTS, type Server } from './server';

/** The link in a hover, which shows that hover again with all that it left out. */
export class Details implements vscode.Disposable {
  private wanted?: string;
  private readonly provider = vscode.languages.registerHoverProvider(DOCUMENTS, {
    provideHover: () => {
      const { wanted } = this;
      this.wanted = undefined;
      return wanted === undefined ? undefined : new vscode.Hover(new vscode.MarkdownString(wanted));
    },
  });

  constructor(private readonly server: Server) {}

  async show(uri: string, position: Position): Promise<void> {
    const details = await this.server.request('promptInspector/details', { uri, position });
    if (!details) return;
    const place = new vscode.Position(position.line, position.character);
    await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
      selection: new vscode.Range(place, place),
    });
    await vscode.commands.executeCommand('editor.action.hideHover');
    this.wanted = details;
    await vscode.commands.executeCommand('editor.action.showHover');
  }

  dispose(): void {
    this.provider.dispose();
  }
}
