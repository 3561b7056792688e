import * as vscode from 'vscode';
import type { PlanPreview, WorkspaceInfo } from '../../server/src/protocol';
import type { Fixes } from './fixes';
import { asPlainLabel, asPlainMessage } from './messages';
import type { Server } from './server';

const SCHEME = 'prompt-inspector-plan';
const TITLE = 'Cache Plan';

const [APPLY, CHOOSE, DETAILS] = ['Apply', 'Choose Moves…', 'Details'];

type Named = Pick<WorkspaceInfo, 'uri' | 'name'>;

interface Shown extends Named {
  readonly plan: PlanPreview;
}

async function pickMoves({ moves }: PlanPreview): Promise<number[] | undefined> {
  const items = moves.map(({ label, detail, price, isKept }, index) => ({
    label: asPlainLabel(label),
    description: asPlainLabel(detail),
    detail: asPlainLabel(price),
    picked: isKept,
    index,
  }));
  const options = { title: 'Moves to Make', canPickMany: true } as const;
  return (await vscode.window.showQuickPick(items, options))?.map(({ index }) => index);
}

const isPlanTab = ({ label }: vscode.Tab): boolean => label.startsWith(TITLE);

/** Shows the cache plan as a diff of each file that it changes, and applies it as one edit. */
export class Optimiser implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => this.texts.get(uri.toString()) ?? '',
  });
  private shown?: Shown;
  private serial = 0;

  constructor(
    private readonly server: Server,
    private readonly fixes: Fixes,
  ) {}

  async preview({ uri, name }: WorkspaceInfo): Promise<void> {
    const plan = await vscode.window.withProgress(
      {
        location: vscode.ProgressLocation.Notification,
        title: 'Replaying the history',
        cancellable: true,
      },
      (_, token) => this.server.request('promptInspector/plan', { uri }, token),
    );
    if (plan) await this.show({ uri, name }, plan);
  }

  private async show(workspace: Named, plan: PlanPreview): Promise<void> {
    await this.close();
    if (plan.files.length === 0) {
      const message = [plan.verdict, ...plan.details].join(' ');
      return void vscode.window.showInformationMessage(asPlainMessage(message));
    }
    await this.remember({ ...workspace, plan });
    await vscode.commands.executeCommand(
      'vscode.changes',
      `${TITLE}: ${workspace.name}`,
      this.sidesOf(plan),
    );
    const { serial } = this;
    const buttons = plan.moves.length > 1 ? [APPLY, CHOOSE, DETAILS] : [APPLY, DETAILS];
    void vscode.window
      .showInformationMessage(asPlainMessage(plan.verdict), ...buttons)
      .then((choice) => {
        if (!choice || serial !== this.serial) return;
        const actions = {
          [APPLY]: () => this.apply(),
          [CHOOSE]: () => this.chooseMoves(),
          [DETAILS]: () => this.explain(),
        };
        return actions[choice]?.();
      });
  }

  async chooseMoves(): Promise<void> {
    const { shown } = this;
    const kept = shown && (await pickMoves(shown.plan));
    if (!shown || !kept?.length) return;
    const narrowed = await this.server.request('promptInspector/planMoves', {
      uri: shown.uri,
      kept,
    });
    if (narrowed) await this.show(shown, narrowed);
  }

  async explain(): Promise<void> {
    const plan = this.shown?.plan;
    if (plan)
      await vscode.window.showInformationMessage(plan.verdict, {
        modal: true,
        detail: plan.details.join('\n'),
      });
  }

  private sidesOf({ files }: PlanPreview): vscode.Uri[][] {
    const query = String(++this.serial);
    const hold = (authority: string, path: string, text: string): vscode.Uri => {
      const uri = vscode.Uri.from({ scheme: SCHEME, authority, path, query });
      this.texts.set(uri.toString(), text);
      return uri;
    };
    return files.map(({ uri, before, after }) => {
      const file = vscode.Uri.parse(uri);
      return [file, hold('before', file.path, before), hold('after', file.path, after)];
    });
  }

  async apply(): Promise<void> {
    if (this.shown === undefined) return;
    const id = await this.server.request('promptInspector/planFix', { uri: this.shown.uri });
    await this.close();
    if (id) return this.fixes.apply(id, 'The cache plan is applied.');
    const message = 'The server has restarted since the plan was made, so nothing was moved.';
    void vscode.window
      .showWarningMessage(message, 'Plan Again')
      .then((choice) => choice && vscode.commands.executeCommand('promptInspector.optimise'));
  }

  private async close(): Promise<void> {
    const { tabGroups } = vscode.window;
    await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs.filter(isPlanTab)));
    this.texts.clear();
    await this.remember(undefined);
  }

  private async remember(shown: Shown | undefined): Promise<void> {
    this.shown = shown;
    await vscode.commands.executeCommand('setContext', 'promptInspector.hasPlan', !!shown);
  }

  dispose(): void {
    this.provider.dispose();
  }
}
