import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Overview, Picture, Place } from '../../../server/src/protocol';
import type { Focus } from '../focus';
import { latest } from '../latest';
import type { Picks } from '../picks';
import { toRange } from '../ranges';
import type { Server } from '../server';
import { FROM_PAGE, SAVED_STATE, type FromPage, type ToPage } from './messages';
import { loadPage } from './page';

const VIEW_TYPE = 'promptInspector.inspector';

interface Shown {
  readonly overview: Overview;
  readonly picture: Picture<Place>;
  readonly sources: readonly string[];
}

/** The inspector's tab. It passes the server's picture to the page, and acts on the page's clicks. */
export class Panel implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly update = latest(() => this.load());
  private tab?: vscode.WebviewPanel;
  /** One load of the page. VS Code discards it when the tab is hidden. */
  private page?: { serial: number; drawn?: string };
  /** What the page was last given, and so all that it may ask about. */
  shown?: Shown;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly server: Server,
    private readonly focus: Focus,
    private readonly picks: Picks,
  ) {
    this.subscriptions = vscode.Disposable.from(
      focus.onDidChange(this.update),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (tab, state) => Promise.resolve(this.restore(tab, state)),
      }),
    );
  }

  show(): void {
    if (this.tab) return this.tab.reveal();
    this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Inspector', vscode.ViewColumn.Beside));
  }

  private restore(tab: vscode.WebviewPanel, state: unknown): void {
    // A hidden tab is restored only when it is looked at, and by then another may be open.
    this.tab?.dispose();
    this.server.start();
    if (v.is(SAVED_STATE, state) && state.uri && !vscode.window.activeTextEditor) {
      this.focus.moveTo(state.uri);
    }
    this.adopt(tab);
  }

  private adopt(tab: vscode.WebviewPanel): void {
    this.tab = tab;
    tab.iconPath = vscode.Uri.joinPath(this.extension, 'media', 'icon.png');
    tab.webview.onDidReceiveMessage((message) => this.receive(message));
    tab.onDidChangeViewState(this.update);
    tab.onDidDispose(() => (this.tab = this.page = this.shown = undefined));
    loadPage(tab.webview, this.extension);
  }

  private async load(): Promise<void> {
    const { page } = this;
    if (!page || !this.tab?.visible) return;
    const { serial } = page;
    const overview = await this.focus.overview();
    const reply =
      overview && (await this.server.request('promptInspector/picture', { uri: overview.uri }));
    if (page !== this.page) return;

    this.shown = overview && reply ? { overview, ...reply } : undefined;
    const trials = overview ? Object.keys(this.picks.trialsOf(overview)) : [];
    const message: ToPage = { uri: overview?.uri, picture: reply?.picture, trials, serial };
    const summary = JSON.stringify(message);
    if (summary === page.drawn) return;
    page.drawn = summary;
    // Not awaited: a page that is being discarded must not hold up the next one.
    void this.tab.webview.postMessage(message);
  }

  /** Ignores whatever is malformed, or names what the picture does not. */
  async receive(message: unknown): Promise<void> {
    if (!v.is(FROM_PAGE, message)) return;
    if (message.type === 'ready') this.page = { serial: 0 };
    else if (this.shown) await this.act(message, this.shown);
    this.update();
  }

  private async act(message: FromPage, { overview, picture, sources }: Shown): Promise<void> {
    if (message.type === 'open') {
      if (!message.place) await vscode.commands.executeCommand('promptInspector.showPrompt');
      else if (sources.includes(message.place.uri)) await this.open(message.place);
    } else if (message.type === 'try') {
      if (this.page) this.page.serial = message.serial;
      const dial = picture.dials.find(({ option }) => option === message.option);
      const value = message.value === dial?.realValue ? undefined : message.value;
      if (dial) this.picks.setTrials(overview, { [dial.option]: value });
    } else if (message.type === 'session') {
      const session = picture.reach.sessions.find(({ kind }) => kind === message.kind)?.kind;
      if (session) await this.picks.set(overview, { session });
    } else if (message.type === 'optimise') {
      await vscode.commands.executeCommand('promptInspector.optimise');
    }
  }

  /** In another group than the panel's, so that both stay in view. */
  private open({ uri, range }: Place): Thenable<unknown> {
    const { One, Two } = vscode.ViewColumn;
    const target = vscode.Uri.parse(uri);
    const showing = vscode.window.visibleTextEditors.find(
      ({ document }) => document.uri.toString() === target.toString(),
    );
    const viewColumn = showing?.viewColumn ?? (this.tab?.viewColumn === One ? Two : One);
    const options = { viewColumn, selection: toRange(range) };
    return vscode.commands.executeCommand('vscode.open', target, options);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
