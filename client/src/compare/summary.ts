import * as vscode from 'vscode';
import type { Compared, ComparedLine } from '../../../server/src/protocol';
import { toRange } from '../ranges';

const VIEW = 'promptInspector.comparison';

const ICONS: Record<ComparedLine['tone'], vscode.ThemeIcon> = {
  loss: new vscode.ThemeIcon('warning', new vscode.ThemeColor('list.warningForeground')),
  gain: new vscode.ThemeIcon('check'),
  plain: new vscode.ThemeIcon('arrow-small-right'),
  note: new vscode.ThemeIcon('info'),
};

function itemOf({ topic, tone, text, details, place }: ComparedLine): vscode.TreeItem {
  const label = `${topic}: ${text}`;
  const selection = place && toRange(place.range);
  return {
    label,
    description: details.join('; '),
    tooltip: [label, ...details].join('\n'),
    iconPath: ICONS[tone],
    command: place && {
      command: 'vscode.open',
      title: 'Open',
      arguments: [vscode.Uri.parse(place.uri), { selection }],
    },
  };
}

/** The summary, in a panel under the diff editor, so that the compared text stays exact. */
export class SummaryView implements vscode.TreeDataProvider<vscode.TreeItem>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this });
  private items: vscode.TreeItem[] = [];

  getChildren(parent?: vscode.TreeItem): vscode.TreeItem[] {
    return parent ? [] : this.items;
  }

  getTreeItem(item: vscode.TreeItem): vscode.TreeItem {
    return item;
  }

  /** With nothing to show, the panel's tab goes away. */
  async show(result: Compared | { error: string } | undefined): Promise<void> {
    this.items = result && 'summary' in result ? result.summary.map(itemOf) : [];
    this.view.message = result && 'error' in result ? result.error : undefined;
    this.changed.fire();
    await vscode.commands.executeCommand('setContext', 'promptInspector.isComparing', !!result);
  }

  async reveal(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
  }

  dispose(): void {
    this.view.dispose();
  }
}
