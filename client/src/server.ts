import * as vscode from 'vscode';
import {
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  ErrorAction,
  LanguageClient,
  State,
  TransportKind,
  type FileEvent,
  type LanguageClientOptions,
  type WorkspaceEdit,
} from 'vscode-languageclient/node';
import {
  APPLY_FIX,
  CHANGED,
  SETTINGS_SECTION,
  SHOW_DETAILS,
  type InitializationOptions,
  type Requests,
} from '../../server/src/protocol';
import { withShortSquiggles } from './fading';
import { batchFileEvents } from './file-events';
import type { Picks } from './picks';
import { traceChannel } from './trace';

/** By name, since VS Code gives some instruction files a language other than Markdown. */
export const DOCUMENTS = [
  { scheme: 'file', pattern: '**/*.[mM][dD]' },
  { scheme: 'file', pattern: '**/*.{json,jsonc,json5,toml,txt,j2}' },
  { scheme: 'file', pattern: '**/{.LLXPRT_SYSTEM,.cursorrules}' },
];

async function shutDown(client: LanguageClient | undefined): Promise<void> {
  // A client cannot be stopped while it starts.
  while (client?.state === State.Starting) await client.start().catch(() => undefined);
  // It has logged the failure, and kills a server that does not answer.
  await client?.dispose().catch(() => undefined);
}

/** The language server, which runs only once there is something to inspect. */
export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when earlier answers are out of date. */
  readonly onDidChange = this.changed.event;
  /** Outlives each client, so that what led to a restart can still be read. */
  readonly log = vscode.window.createOutputChannel('Prompt Inspector', { log: true });
  private client?: LanguageClient;
  private ready?: Promise<unknown>;
  private restarting?: Promise<void>;
  /** Cancels each unanswered request. Those to a hung server would hold up their views for ever. */
  private readonly pending = new Set<() => void>();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly picks: Picks,
    private readonly applyFix: (id: string) => Promise<void>,
  ) {
    context.subscriptions.push(
      this.log,
      picks.onDidChange(() => this.resendSettings()),
    );
  }

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  /** The language client restarts a server that dies, but gives up after five quick deaths. */
  start(): void {
    if (this.restarting) return;
    this.client ??= this.createClient();
    if (this.client.state === State.Stopped || this.client.state === State.StartFailed) {
      this.ready = this.client.start();
    }
  }

  /** With a new client, since the old one never forgets the deaths that it has counted. */
  restart(): Promise<void> {
    this.restarting ??= this.stop()
      .then(() => (this.client = this.createClient()).start())
      .finally(() => (this.restarting = undefined));
    return (this.ready = this.restarting);
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = this.ready = undefined;
    for (const cancel of this.pending) cancel();
    await shutDown(client);
  }

  /** `null` too while there is no server to ask. */
  request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
    token = new vscode.CancellationTokenSource().token,
  ): Promise<Requests[Method]['result']> {
    return this.untilStopped(async () => {
      await this.ready;
      // While a dead server is being replaced, `null` would read as "no instruction files here".
      if (this.client?.state === State.Starting) await this.client.start();
      return this.client?.isRunning() ? this.client.sendRequest(method, params, token) : null;
    });
  }

  private untilStopped<Result>(ask: () => Promise<Result>): Promise<Result> {
    let cancel: () => void;
    return new Promise<Result>((resolve, reject) => {
      cancel = () => reject(new vscode.CancellationError());
      this.pending.add(cancel);
      ask().then(resolve, reject);
    }).finally(() => this.pending.delete(cancel));
  }

  async apply(edit: WorkspaceEdit): Promise<boolean> {
    const converted = await this.client?.protocol2CodeConverter.asWorkspaceEdit(edit);
    return converted !== undefined && vscode.workspace.applyEdit(converted);
  }

  /** Later requests wait for this, so that they see the new picks. */
  private resendSettings(): void {
    const send = () =>
      this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
    this.ready = this.ready?.then(send).catch(() => undefined);
  }

  /** A server that starts later reads the disk afresh. */
  private async sendFileEvents(changes: FileEvent[]): Promise<void> {
    if (!this.client?.isRunning()) return;
    await this.client.sendNotification(DidChangeWatchedFilesNotification.type, { changes });
  }

  private createClient(): LanguageClient {
    const module = this.context.asAbsolutePath('dist/cli.js');
    const run = { module, args: ['lsp'], transport: TransportKind.stdio };
    const client: LanguageClient = new LanguageClient(SETTINGS_SECTION, 'Prompt Inspector', run, {
      ...this.options(),
      // By default, a failed write to a server that has just died stops the client for good.
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => restarts.closed(),
      },
    });
    const restarts = client.createDefaultErrorHandler();
    client.onNotification(CHANGED, () => this.changed.fire());
    return client;
  }

  private options(): LanguageClientOptions {
    return {
      documentSelector: DOCUMENTS,
      markdown: { isTrusted: { enabledCommands: [SHOW_DETAILS] } },
      outputChannel: this.log,
      traceOutputChannel: traceChannel(this.log),
      initializationOptions: (): InitializationOptions => ({
        isUntrusted: !vscode.workspace.isTrusted,
        lensCommand: 'promptInspector.showPrompt',
        chooseCommand: 'promptInspector.chooseWhatStays',
      }),
      middleware: {
        handleDiagnostics: (uri, diagnostics, next) =>
          next(uri, withShortSquiggles(uri, diagnostics)),
        executeCommand: (command, args, next): unknown =>
          command === APPLY_FIX ? this.applyFix(args[0] as string) : next(command, args),
        workspace: {
          didChangeWatchedFile: batchFileEvents((changes) => this.sendFileEvents(changes)),
          configuration: async (params, token, next) => {
            const sections = (await next(params, token)) as object[];
            // An extension's storage is in the profile's globalStorage folder.
            const profile = vscode.Uri.joinPath(this.context.globalStorageUri, '..', '..').fsPath;
            return params.items.map(({ section, scopeUri }, index) => {
              const values = sections[index];
              if (section !== SETTINGS_SECTION) return values;
              return scopeUri ? this.picks.over(scopeUri, values ?? {}) : { ...values, profile };
            });
          },
        },
      },
    };
  }
}
