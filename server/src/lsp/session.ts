import {
  CodeLensRefreshRequest,
  DidChangeConfigurationNotification,
  FileChangeType,
  MessageType,
  ShowMessageNotification,
  TextDocuments,
  type Connection,
  type InitializeParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Choices } from '../core';
import { CHANGED, type InitializationOptions } from '../protocol';
import { diagnosticsPublisher } from './diagnostics';
import { Historian } from './historian';
import { Plans } from './plans';
import { answerRequests } from './requests';
import { Settings } from './settings';
import { pathOf, uriOf } from './uris';
import { WatchList } from './watch-list';
import { editorWatch, ownWatch, type Watch } from './watchers';
import { whenQuiet } from './when-quiet';
import { Window, type Found } from './window';

const pathsOf = (folders: readonly { uri: string }[]): string[] =>
  folders.flatMap(({ uri }) => pathOf(uri) ?? []);

function openedFolders({ workspaceFolders, rootUri, rootPath }: InitializeParams): string[] {
  const uri = rootUri ?? (rootPath && uriOf(rootPath));
  return pathsOf(workspaceFolders?.length ? workspaceFolders : uri ? [{ uri }] : []);
}

/** Turns what the editor and the disk report into fresh diagnostics, as soon as they fall quiet. */
export class Session {
  private readonly documents = new TextDocuments(TextDocument);
  private readonly window: Window = new Window(
    (message) => this.warnOnce(message),
    (target) => this.historian.historyOf(target),
  );
  private readonly historian: Historian;
  private readonly settings: Settings;
  private readonly publish: ReturnType<typeof diagnosticsPublisher>;
  private readonly watch: Watch;
  private readonly warnings = new Set<string>();
  private configured = Promise.resolve();
  private readonly schedule = whenQuiet(() => {
    this.configured
      .then(() => this.refresh())
      .catch((error: Error) => this.connection.console.error(error.stack ?? error.message));
  });
  private announced?: readonly Found[];
  private watched?: { list: WatchList; disk: Window['disk']; size: number };

  constructor(
    private readonly connection: Connection,
    private readonly params: InitializeParams,
    flags: Choices,
  ) {
    const { window } = this;
    const { capabilities } = params;
    const options = (params.initializationOptions ?? {}) as InitializationOptions;
    window.folders = openedFolders(params);
    window.isUntrusted = options.isUntrusted === true;
    this.settings = new Settings(flags, (message) => this.warnOnce(message));
    this.historian = new Historian(connection, window, this.settings, () => {
      window.historyChanged();
      this.schedule();
    });
    this.publish = diagnosticsPublisher(connection, window);

    const watching = capabilities.workspace?.didChangeWatchedFiles;
    this.watch =
      watching?.dynamicRegistration && watching.relativePatternSupport
        ? editorWatch(connection)
        : ownWatch(
            (changed, isNewOrGone) => this.diskChanged(changed, isNewOrGone),
            (message) => connection.console.warn(message),
          );

    answerRequests(connection, {
      window,
      settings: this.settings,
      plans: new Plans(connection, window, this.historian),
      capabilities,
      lensCommand: options.lensCommand,
      whenConfigured: () => this.configured,
      keepWatching: () => this.keepWatching(),
    });
    this.followDocuments();
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri, type } of changes)
        this.diskChanged(pathOf(uri) ?? '', type !== FileChangeType.Changed);
    });
    connection.onDidChangeConfiguration(({ settings }) => {
      this.settings.accept(settings);
      this.configure();
    });
    window.choose((root) => this.settings.choicesFor(root));
  }

  /** Once the editor may be sent requests. */
  start(): void {
    const { connection, window } = this;
    const { workspace } = this.params.capabilities;
    if (workspace?.didChangeConfiguration?.dynamicRegistration) {
      connection.client.register(DidChangeConfigurationNotification.type).catch(() => undefined);
    }
    if (workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const kept = window.folders.filter((folder) => !pathsOf(removed).includes(folder));
        window.folders = [...kept, ...pathsOf(added)];
        this.watched = undefined;
        this.configure();
      });
    }
    this.configure();
  }

  private followDocuments(): void {
    const { documents, window } = this;
    documents.onDidOpen(({ document }) => {
      window.buffers.open(document);
      this.reread();
    });
    documents.onDidClose(({ document }) => {
      window.buffers.close(document);
      this.reread();
    });
    documents.onWillSave(() => this.historian.willSave());
    documents.onDidSave(() => {
      this.historian.didSave();
      this.reread();
    });
    documents.onDidChangeContent(({ document }) => {
      const path = pathOf(document.uri);
      if (path !== undefined) window.textChanged(path);
      this.schedule();
    });
    documents.listen(this.connection);
  }

  private diskChanged(path: string, isNewOrGone: boolean): void {
    if (this.watched?.list.concerns(path, isNewOrGone)) this.reread();
  }

  private reread(): void {
    this.window.rereadDisk();
    this.historian.invalidate();
    this.schedule();
  }

  private configure(): void {
    const { connection, settings, window } = this;
    this.configured = this.configured.then(async () => {
      if (this.params.capabilities.workspace?.configuration) {
        await settings
          .fetch(connection, window.folders)
          .catch((error: unknown) => connection.console.warn(`No settings: ${String(error)}`));
      }
      window.choose((root) => settings.choicesFor(root));
      this.historian.invalidate();
      this.schedule();
    });
  }

  private refresh(): void {
    const { connection, window } = this;
    const workspaces = window.workspaces();
    this.publish(new Map(this.documents.all().map(({ uri, version }) => [uri, version])));
    this.keepWatching();
    this.historian.update();
    if (workspaces === this.announced) return;
    this.announced = workspaces;
    void connection.sendNotification(CHANGED);
    if (this.params.capabilities.workspace?.codeLens?.refreshSupport) {
      connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
    }
  }

  private keepWatching(): void {
    const { disk, folders } = this.window;
    if (this.watched?.disk === disk && this.watched.size === disk.size) return;
    const list = new WatchList(disk, this.watched?.list);
    const isWider = [...list.folders].some((folder) => !this.watched?.list.folders.has(folder));
    this.watched = { list, disk, size: disk.size };
    this.watch(list.folders, folders);
    // A file may have come between reading a new folder and starting to watch it.
    if (isWider) this.reread();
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
