import * as vscode from 'vscode';
import type { Compared, Requests, WorkspaceInfo } from '../../../server/src/protocol';
import { latest } from '../latest';
import { asPlainMessage } from '../messages';
import type { Server } from '../server';
import { pickAgainst } from './pick';
import { SummaryView } from './summary';

const SCHEME = 'prompt-inspector-compare';

type Params = Requests['promptInspector/compare']['params'];
type Result = Compared | { error: string };

const comparisonsIn = (tabs: readonly (vscode.Tab | undefined)[]): vscode.TabInputTextDiff[] =>
  tabs
    .map((tab) => tab?.input)
    .filter((input) => input instanceof vscode.TabInputTextDiff)
    .filter(({ modified }) => modified.scheme === SCHEME);

/** Two read-only prompts in the diff editor, following every edit. A query holds the request. */
export class Comparisons implements vscode.Disposable {
  readonly summary = new SummaryView();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  /** By query, until anything changes. Both documents and the summary come from one answer. */
  private readonly results = new Map<string, Promise<Result>>();
  /** The query of the comparison that was looked at last. */
  private summarised?: string;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    const refresh = latest(() => this.refresh());
    this.subscriptions = vscode.Disposable.from(
      this.summary,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: async ({ authority, query }) => {
          const result = await this.resultOf(query);
          if ('error' in result) return '';
          return authority === 'before' ? result.before.text : result.after.text;
        },
      }),
      vscode.window.tabGroups.onDidChangeTabs(refresh),
      vscode.window.tabGroups.onDidChangeTabGroups(refresh),
      server.onDidChange(() => {
        this.results.clear();
        refresh();
      }),
    );
  }

  private resultOf(query: string): Promise<Result> {
    const ask = async (): Promise<Result> =>
      (await this.server.request('promptInspector/compare', JSON.parse(query) as Params)) ?? {
        error: 'This workspace is not open.',
      };
    const result = this.results.get(query) ?? ask();
    this.results.set(query, result);
    return result;
  }

  private async refresh(): Promise<void> {
    const { all, activeTabGroup } = vscode.window.tabGroups;
    const visible = comparisonsIn([activeTabGroup, ...all].map(({ activeTab }) => activeTab));
    for (const { original, modified } of visible) {
      this.changed.fire(original);
      this.changed.fire(modified);
    }
    const open = comparisonsIn(all.flatMap(({ tabs }) => tabs)).map((each) => each.modified.query);
    const query = visible[0]?.modified.query ?? open.find((each) => each === this.summarised);
    if (query === undefined && this.summarised === undefined) return;
    this.summarised = query;
    await this.summary.show(query === undefined ? undefined : await this.resultOf(query));
  }

  async start({ uri, name }: WorkspaceInfo): Promise<void> {
    const offers = await this.server.request('promptInspector/offers', { uri });
    const against = offers && (await pickAgainst(offers));
    if (!against) return;
    const query = JSON.stringify({ uri, against } satisfies Params);
    this.results.delete(query);
    const result = await this.resultOf(query);
    if ('error' in result) return void vscode.window.showErrorMessage(asPlainMessage(result.error));

    const [before, after] = ['before', 'after'].map((authority) =>
      vscode.Uri.from({ scheme: SCHEME, authority, path: `/Final Prompt (${name})`, query }),
    );
    // A tab's title cannot follow a branch that moves, so it names the revision as it was asked for.
    const title = `Final Prompt: ${/^git:(.*)/.exec(against)?.[1]?.replace(/^([\da-f]{7})[\da-f]{33}$/, '$1') ?? result.before.label} → ${result.after.label}`;
    await vscode.commands.executeCommand('vscode.diff', before, after, title, { preview: false });
    await this.refresh();
    await this.summary.reveal();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
