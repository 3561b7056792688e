import * as vscode from 'vscode';
import type { RowKind, TreeRow } from '../../server/src/protocol';
import type { Focus } from './focus';
import { latest } from './latest';

const ICONS: Record<RowKind, string> = {
  verdict: 'pass',
  loss: 'lightbulb',
  window: 'pie-chart',
  sentence: '',
  'partial-reader': 'circle-large',
  'set-up': 'hubot',
  harness: 'versions',
  agent: 'account',
  session: 'comment-discussion',
  config: 'settings-gear',
  capture: 'device-camera',
  verified: 'verified',
  unverified: 'unverified',
  'bug-report': 'copy',
  record: 'record',
  usage: 'dashboard',
  option: 'settings',
  budget: 'dashboard',
  trial: 'beaker',
  'active-file': 'target',
  'working-folder': 'folder-active',
  'other-harnesses': 'organization',
  reader: 'check',
  'later-reader': 'history',
  'non-reader': 'dash',
  note: 'info',
  stable: 'lock',
  volatile: 'pulse',
  unknown: 'layers',
  deferred: 'history',
  'not-loaded': 'eye-closed',
  history: 'git-commit',
  changed: 'edit',
  builtin: 'package',
  tools: 'tools',
  catalogue: 'library',
  file: 'markdown',
  import: 'references',
  heading: 'symbol-number',
  text: 'symbol-text',
};

const OPEN_AT_FIRST: readonly RowKind[] = ['stable', 'volatile', 'unknown', 'heading'];

/** The verdict and the user's own files stand out from the rest. */
const COLORS: Partial<Record<RowKind, string>> = {
  verdict: 'testing.iconPassed',
  loss: 'editorLightBulb.foreground',
  file: 'charts.blue',
  import: 'charts.blue',
  catalogue: 'charts.blue',
  builtin: 'disabledForeground',
};

const VIEW = 'promptInspector.prompt';
const MINUTE_MS = 60_000;

/** A row with an id that is unique in the tree and survives updates. */
export interface TreeNode {
  readonly id: string;
  readonly row: TreeRow;
}

function nodesOf(parentId: string, rows: readonly TreeRow[]): TreeNode[] {
  const counts = new Map<string, number>();
  return rows.map((row) => {
    const count = (counts.get(row.key) ?? 0) + 1;
    counts.set(row.key, count);
    return { id: `${parentId}\n${row.key}\n${count}`, row };
  });
}

function iconOf({ kind, loss }: TreeRow): vscode.ThemeIcon | undefined {
  if (kind === 'sentence') return undefined;
  const color = COLORS[kind];
  if (!loss)
    return new vscode.ThemeIcon(ICONS[kind], color ? new vscode.ThemeColor(color) : undefined);
  return loss === 'all'
    ? new vscode.ThemeIcon('circle-slash', new vscode.ThemeColor('list.errorForeground'))
    : new vscode.ThemeIcon('warning', new vscode.ThemeColor('list.warningForeground'));
}

function openCommand({ uri, range: { start } }: NonNullable<TreeRow['place']>): vscode.Command {
  const selection = new vscode.Range(start.line, start.character, start.line, start.character);
  return {
    title: 'Open',
    command: 'vscode.open',
    arguments: [vscode.Uri.parse(uri), { selection }],
  };
}

function commandOf({ kind, reader, place, tooltip }: TreeRow): vscode.Command | undefined {
  if (reader)
    return { title: 'Inspect', command: 'promptInspector.inspectAs', arguments: [reader] };
  if (kind === 'loss' || (kind === 'verdict' && place))
    return { title: 'Show Fixes', command: 'promptInspector.showFixes', arguments: [place] };
  if (kind === 'record') return { title: 'Record', command: 'promptInspector.record' };
  if (kind === 'bug-report')
    return { title: 'Copy', command: 'promptInspector.copyText', arguments: [tooltip] };
  if (kind === 'other-harnesses') return { title: 'Show', command: 'promptInspector.showReaders' };
  if (kind === 'working-folder')
    return { title: 'Select', command: 'promptInspector.pickWorkingFolder' };
  return place && openCommand(place);
}

/** The sidebar. It draws the server's rows and computes nothing. */
export class PromptTree implements vscode.TreeDataProvider<TreeNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView(VIEW, {
    treeDataProvider: this,
  });
  private readonly subscriptions: vscode.Disposable;
  private roots: TreeNode[] = [];
  private drawn = '';
  private isSearching = true;
  // A hidden tree asks for nothing, so it never makes the server load the tokenizer.
  private readonly update = latest(() => (this.view.visible ? this.load() : Promise.resolve()));

  constructor(private readonly focus: Focus) {
    const { update } = this;
    // The capture's age is the one thing that changes by itself.
    const clock = setInterval(update, MINUTE_MS);
    this.subscriptions = vscode.Disposable.from(
      { dispose: () => clearInterval(clock) },
      this.view,
      this.view.onDidChangeVisibility(update),
      focus.onDidChange(update),
    );
    update();
  }

  /** Until the folders have been searched, an empty answer does not mean that they have no files. */
  awaitSearch(search: Promise<unknown>): void {
    this.isSearching = true;
    void search.then(() => {
      this.isSearching = false;
      this.update();
    });
  }

  private async load(): Promise<void> {
    const { isSearching } = this;
    const request = this.focus.overview();
    if (this.roots.length === 0)
      void vscode.window.withProgress({ location: { viewId: VIEW } }, () => request);
    const overview = await request;
    await vscode.commands.executeCommand(
      'setContext',
      'promptInspector.isEmpty',
      !overview && !isSearching,
    );
    const summary = JSON.stringify(overview);
    if (summary === this.drawn) return;
    this.drawn = summary;
    this.roots = overview ? nodesOf(overview.uri, overview.rows) : [];
    const showsReaders = overview?.view === 'readers';
    this.view.description = showsReaders ? 'by file' : undefined;
    this.changed.fire();
    await vscode.commands.executeCommand('setContext', 'promptInspector.hasWorkspace', !!overview);
    await vscode.commands.executeCommand(
      'setContext',
      'promptInspector.showsReaders',
      showsReaders,
    );
  }

  getChildren(node?: TreeNode): TreeNode[] {
    return node ? nodesOf(node.id, node.row.children ?? []) : this.roots;
  }

  getTreeItem({ id, row }: TreeNode): vscode.TreeItem {
    const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
    const { kind, label, description, tooltip, isOpen, children = [] } = row;
    const state = (isOpen ?? OPEN_AT_FIRST.includes(kind)) ? Expanded : Collapsed;
    return {
      id,
      label,
      description,
      tooltip,
      iconPath: iconOf(row),
      contextValue: kind,
      collapsibleState: children.length > 0 ? state : None,
      command: commandOf(row),
    };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
