import * as vscode from 'vscode';
import { SETTINGS_SECTION, type Totals } from '../../server/src/protocol';
import { latest } from './latest';
import { toPosition } from './ranges';
import { DOCUMENTS, type Server } from './server';

/** The active file's totals and its selection's count, shown only on files of a prompt. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    'promptInspector.totals',
    vscode.StatusBarAlignment.Right,
    100,
  );
  private readonly subscriptions: vscode.Disposable;
  private isOnInput = false;
  private isOnCutFile = false;
  /** `undefined` while the item is hidden. */
  text?: string;

  constructor(private readonly server: Server) {
    this.item.name = 'Prompt Inspector';
    this.item.command = 'promptInspector.prompt.focus';
    const update = latest(async () => this.draw(await this.totals()));
    this.subscriptions = vscode.Disposable.from(
      this.item,
      server.onDidChange(update),
      vscode.window.onDidChangeActiveTextEditor(update),
      vscode.window.onDidChangeTextEditorSelection(() => this.isOnInput && update()),
    );
  }

  private async totals(): Promise<Totals | null> {
    const editor = vscode.window.activeTextEditor;
    if (!editor || vscode.languages.match(DOCUMENTS, editor.document) === 0) return null;
    return this.server.request('promptInspector/totals', {
      uri: editor.document.uri.toString(),
      selections: editor.selections.map(({ start, end }) => ({
        start: toPosition(start),
        end: toPosition(end),
      })),
    });
  }

  private draw(totals: Totals | null): void {
    if (this.isOnInput !== !!totals) {
      this.isOnInput = !!totals;
      void vscode.commands.executeCommand(
        'setContext',
        'promptInspector.isOnInput',
        this.isOnInput,
      );
    }
    if (this.isOnCutFile !== !!totals?.isCut) {
      this.isOnCutFile = !!totals?.isCut;
      void vscode.commands.executeCommand(
        'setContext',
        'promptInspector.isOnCutFile',
        this.isOnCutFile,
      );
    }
    const isOn = vscode.workspace.getConfiguration(SETTINGS_SECTION).get('statusBar', true);
    this.text = isOn ? totals?.text : undefined;
    if (this.text === undefined) return this.item.hide();
    this.item.text = `$(layers) ${this.text}`;
    this.item.tooltip = totals?.detail;
    this.item.show();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
