import * as vscode from 'vscode';
import {
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  LanguageClient,
  State,
  TransportKind,
  type FileEvent,
  type LanguageClientOptions,
  type WorkspaceEdit,
} from 'vscode-languageclient/node';
import {
  CHANGED,
  SETTINGS_SECTION,
  type InitializationOptions,
  type Requests,
} from '../../server/src/protocol';
import { withShortSquiggles } from './fading';
import { batchFileEvents } from './file-events';
import type { Picks } from './picks';
import { recodeInPlace, registerRecoding } from './recoding';

/** By name, since VS Code gives some instruction files a language other than Markdown. */
export const DOCUMENTS = [
  { scheme: 'file', pattern: '**/*.[mM][dD]' },
  { scheme: 'file', pattern: '**/*.{json,jsonc,json5,toml,txt,j2}' },
  { scheme: 'file', pattern: '**/{.LLXPRT_SYSTEM,.cursorrules}' },
];

/** The language server, which runs only once there is something to inspect. */
export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when earlier answers are out of date. */
  readonly onDidChange = this.changed.event;
  private client?: LanguageClient;
  private ready?: Promise<unknown>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly picks: Picks,
  ) {
    context.subscriptions.push(
      picks.onDidChange(() => this.resendSettings()),
      registerRecoding(),
    );
  }

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  /** The language client restarts a server that dies, but gives up after five quick deaths. */
  start(): void {
    this.client ??= this.createClient();
    if (this.client.state === State.Stopped || this.client.state === State.StartFailed) {
      this.ready = this.client.start();
    }
  }

  async restart(): Promise<void> {
    await this.ready;
    await this.client?.restart();
  }

  async stop(): Promise<void> {
    if (this.client?.isRunning()) await this.client.stop();
  }

  /** `null` too while there is no server to ask. */
  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
    token = new vscode.CancellationTokenSource().token,
  ): Promise<Requests[Method]['result']> {
    await this.ready;
    // While a dead server is being replaced, `null` would read as "no instruction files here".
    if (this.client?.state === State.Starting) await this.client.start();
    return this.client?.isRunning() ? this.client.sendRequest(method, params, token) : null;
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
    const client = new LanguageClient(SETTINGS_SECTION, 'Prompt Inspector', run, this.options());
    client.onNotification(CHANGED, () => this.changed.fire());
    return client;
  }

  private options(): LanguageClientOptions {
    return {
      documentSelector: DOCUMENTS,
      initializationOptions: (): InitializationOptions => ({
        isUntrusted: !vscode.workspace.isTrusted,
        lensCommand: 'promptInspector.showPrompt',
      }),
      middleware: {
        handleDiagnostics: (uri, diagnostics, next) =>
          next(uri, withShortSquiggles(uri, diagnostics)),
        provideCodeActions: async (document, range, context, token, next) => {
          const actions = await next(document, range, context, token);
          actions?.forEach(recodeInPlace);
          return actions;
        },
        workspace: {
          didChangeWatchedFile: batchFileEvents((changes) => this.sendFileEvents(changes)),
          configuration: async (params, token, next) => {
            const sections = (await next(params, token)) as object[];
            return params.items.map(({ scopeUri }, index) =>
              scopeUri ? this.picks.over(scopeUri, sections[index] ?? {}) : sections[index],
            );
          },
        },
      },
    };
  }
}
