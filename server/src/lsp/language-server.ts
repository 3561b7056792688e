import {
  CodeLensRefreshRequest,
  DidChangeConfigurationNotification,
  ErrorCodes,
  FileChangeType,
  ResponseError,
  MessageType,
  ShowMessageNotification,
  TextDocuments,
  type Connection,
  type InitializeParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { UserConfig } from '../core';
import { CHANGED, type InitializationOptions } from '../protocol';
import { diagnosticsPublisher } from './diagnostics';
import { HistoryService } from './history-service';
import { Plans } from './plans';
import { answerRequests } from './requests';
import { EditorSettings } from './settings';
import { pathOf, uriOf } from './uris';
import { supportOf } from './client-support';
import { OfferedFixes } from './offered-fixes';
import { DiskSnapshot } from '../node/disk';
import { refreshRuntime } from '../node/hook/runtime';
import { nodeHost } from '../node/host';
import { DiskWatch } from './disk-watch';
import { Problems } from './problems';
import { editorWatch, ownWatch } from './watchers';
import { whenQuiet } from './when-quiet';
import { ServerState } from './server-state';

const pathsOf = (folders: readonly { uri: string }[]): string[] =>
  folders.flatMap(({ uri }) => pathOf(uri) ?? []);

function openedFolders({ workspaceFolders, rootUri, rootPath }: InitializeParams): string[] {
  const uri = rootUri ?? (rootPath && uriOf(rootPath));
  return pathsOf(workspaceFolders?.length ? workspaceFolders : uri ? [{ uri }] : []);
}

/** Turns what the editor and the disk report into fresh diagnostics, as soon as they fall quiet. */
export class LanguageServer {
  private readonly documents = new TextDocuments(TextDocument);
  private readonly state: ServerState = new ServerState(
    (root) => this.settings.optionsFor(root),
    (reader) => this.historyService.historyOf(reader),
  );
  private readonly historyService: HistoryService;
  private readonly settings: EditorSettings;
  private readonly publish: ReturnType<typeof diagnosticsPublisher>;
  private readonly problems = new Problems();
  private readonly diskWatch: DiskWatch;
  private readonly warnings = new Set<string>();
  private configured = Promise.resolve();
  private readonly schedule = whenQuiet(() => {
    this.configured
      .then(() => this.refresh())
      .catch((error: Error) => this.connection.console.error(error.stack ?? error.message));
  });
  private isShutDown = false;
  private announced?: number;
  private isBehind = false;

  constructor(
    private readonly connection: Connection,
    private readonly params: InitializeParams,
    flags: UserConfig,
  ) {
    const { state } = this;
    const { capabilities } = params;
    const options = (params.initializationOptions ?? {}) as InitializationOptions;
    state.folders = openedFolders(params);
    state.isUntrusted = options.isUntrusted === true;
    this.settings = new EditorSettings(flags, (message) => this.warnOnce(message));
    this.historyService = new HistoryService(connection, state, this.settings, () => {
      state.changed();
      this.schedule();
    });
    this.publish = diagnosticsPublisher(connection, state.openDocuments, this.problems);

    const watching = capabilities.workspace?.didChangeWatchedFiles;
    const watch =
      watching?.dynamicRegistration && watching.relativePatternSupport
        ? editorWatch(connection)
        : ownWatch(
            (changed, isNewOrGone) => this.diskWatch.changed(changed, isNewOrGone),
            (message) => connection.console.warn(message),
          );

    this.diskWatch = new DiskWatch(state, watch, () => this.diskChanged());

    const support = supportOf(capabilities);
    answerRequests(connection, {
      state,
      settings: this.settings,
      plans: new Plans(connection, state, this.historyService),
      support,
      offeredFixes: new OfferedFixes(state, () => this.diskChanged()),
      lensCommand: options.lensCommand,
      chooseCommand: options.chooseCommand,
      whenReady: () => this.whenReady(),
      problems: this.problems,
      diskWatch: this.diskWatch,
      announce: () => this.announce(),
    });
    connection.onShutdown(() => {
      this.refuseIfShutDown();
      this.isShutDown = true;
    });
    this.followDocuments();
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri, type } of changes)
        this.diskWatch.changed(pathOf(uri) ?? '', type !== FileChangeType.Changed);
    });
    connection.onDidChangeConfiguration(({ settings }) => {
      this.settings.accept(settings);
      this.configure();
    });
  }

  /** Once the editor may be sent requests. */
  start(): void {
    const { connection, state } = this;
    const { workspace } = this.params.capabilities;
    if (workspace?.didChangeConfiguration?.dynamicRegistration) {
      connection.client.register(DidChangeConfigurationNotification.type).catch(() => undefined);
    }
    if (workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const kept = state.folders.filter((folder) => !pathsOf(removed).includes(folder));
        state.folders = [...kept, ...pathsOf(added)];
        this.diskWatch.release();
        this.configure();
      });
    }
    this.configure();
    try {
      refreshRuntime();
    } catch (error) {
      connection.console.warn(`The installed hook was not renewed: ${String(error)}`);
    }
  }

  private refuseIfShutDown(): void {
    if (!this.isShutDown) return;
    throw new ResponseError(ErrorCodes.InvalidRequest, 'The server has been shut down.');
  }

  private whenReady(): Promise<void> {
    this.refuseIfShutDown();
    return this.configured;
  }

  private followDocuments(): void {
    const { documents, state } = this;
    documents.onDidOpen(({ document }) => {
      state.openDocuments.open(document);
      this.reread(document);
    });
    documents.onDidClose(({ document }) => {
      state.openDocuments.close(document);
      this.diskWatch.release();
      this.reread(document);
    });
    documents.onWillSave(() => this.historyService.willSave());
    documents.onDidSave(({ document }) => {
      this.historyService.didSave();
      this.reread(document);
    });
    documents.onDidChangeContent(({ document }) => {
      const path = pathOf(document.uri);
      if (path !== undefined) state.textChanged(path);
      this.schedule();
    });
    documents.listen(this.connection);
  }

  /** A document that opens, closes or is saved may be news that no watcher has brought. */
  private reread({ uri }: TextDocument): void {
    const path = pathOf(uri) ?? '';
    // A snapshot of its own, so that a file which no harness reads is not watched for this.
    this.state.openDocuments.synced(nodeHost(new DiskSnapshot()), path);
    this.state.documentChanged(path);
    this.diskChanged();
  }

  private diskChanged(): void {
    this.historyService.invalidate();
    this.schedule();
  }

  private configure(): void {
    const { connection, settings, state } = this;
    this.configured = this.configured.then(async () => {
      if (this.params.capabilities.workspace?.configuration) {
        await settings
          .fetch(connection, state.folders)
          .catch((error: unknown) => connection.console.warn(`No settings: ${String(error)}`));
      }
      state.startOver();
      this.historyService.invalidate();
      this.schedule();
    });
  }

  private refresh(): void {
    const { state } = this;
    if (this.isShutDown) return;
    const { models, revision } = state;
    const isDone = this.problems.update(models, revision);
    if (!isDone) this.schedule();
    const versions = new Map(this.documents.all().map(({ uri, version }) => [uri, version]));
    if (isDone || revision !== this.announced) this.publish(versions);
    if (isDone) {
      // First, as it reads git's files, which must be watched too.
      this.historyService.update();
      this.diskWatch.update();
    }

    // The sidebar's verdict takes in the readers that come in slices.
    const hasCaughtUp = isDone && this.isBehind;
    this.isBehind = !isDone;
    if (revision === this.announced && !hasCaughtUp) return;
    this.announced = revision;
    for (const { message } of models.flatMap((model) => model.rejections)) this.warnOnce(message);
    this.announce();
  }

  private announce(): void {
    const { connection } = this;
    void connection.sendNotification(CHANGED);
    if (this.params.capabilities.workspace?.codeLens?.refreshSupport) {
      connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
    }
  }

  private warnOnce(cause: string): void {
    if (this.warnings.has(cause)) return;
    this.warnings.add(cause);
    // A notification would turn "[text](command:…)" in a workspace's setting into a link.
    const message = `Prompt Inspector is ignoring a setting. ${cause.replaceAll('](', '] (')}`;
    void this.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message,
    });
  }
}
