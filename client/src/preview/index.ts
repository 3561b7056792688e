import * as vscode from 'vscode';
import type { TracedPrompt, WorkspaceInfo } from '../../../server/src/protocol';
import { asPlainMessage } from '../messages';
import { toPosition, toRange } from '../ranges';
import type { Server } from '../server';
import { Decorations } from './decorations';
import { foldsOf, lensesOf, symbolsOf } from './outline';

const SCHEME = 'prompt-inspector';

const STORAGE_KEY = 'previews';
const MAX_WAIT_MS = 2000;

/** An open preview. VS Code does not bring back a tab that has no file. */
interface OpenTab {
  readonly uri: string;
  readonly column: number;
}

const openTabs = (): OpenTab[] =>
  vscode.window.tabGroups.all.flatMap(({ tabs, viewColumn: column }) =>
    tabs.flatMap(({ input }) =>
      input instanceof vscode.TabInputText && input.uri.scheme === SCHEME
        ? { uri: input.uri.toString(), column }
        : [],
    ),
  );

function uriOf({ uri, name, harness, isUsualHarness }: WorkspaceInfo): vscode.Uri {
  const path = `/Final Prompt (${isUsualHarness ? name : `${name}, ${harness}`})`;
  return vscode.Uri.from({ scheme: SCHEME, path, query: uri });
}

const openPreviews = (): vscode.TextEditor[] =>
  vscode.window.visibleTextEditors.filter(({ document }) => document.uri.scheme === SCHEME);

/** The final prompt as a read-only document that follows every edit. Its query is the workspace. */
export class Preview implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly decorations = new Decorations();
  /** By workspace: what each open document was last given. */
  private readonly shown = new Map<string, TracedPrompt>();
  private readonly subscriptions: vscode.Disposable;

  private readonly loaded = new vscode.EventEmitter<void>();

  constructor(
    private readonly server: Server,
    storage: vscode.Memento,
  ) {
    const earlier = storage.get<OpenTab[]>(STORAGE_KEY, []);
    const refresh = (): void =>
      openPreviews().forEach(({ document }) => this.changed.fire(document.uri));
    const promptIn = ({ uri }: vscode.TextDocument) => this.shown.get(uri.query);
    const selector = { scheme: SCHEME };
    this.subscriptions = vscode.Disposable.from(
      this.decorations,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) => this.load(uri),
      }),
      vscode.languages.registerDocumentSymbolProvider(selector, {
        provideDocumentSymbols: (document) => symbolsOf(promptIn(document)?.sections ?? []),
      }),
      vscode.languages.registerFoldingRangeProvider(selector, {
        provideFoldingRanges: (document) => foldsOf(promptIn(document)?.sections ?? []),
      }),
      vscode.languages.registerCodeLensProvider(selector, {
        onDidChangeCodeLenses: this.loaded.event,
        provideCodeLenses: (document) => [promptIn(document) ?? []].flat().flatMap(lensesOf),
      }),
      vscode.window.tabGroups.onDidChangeTabs(() => storage.update(STORAGE_KEY, openTabs())),
      vscode.languages.registerDefinitionProvider(selector, {
        provideDefinition: (document, position) => this.sourceAt(document, position),
      }),
      vscode.workspace.onDidChangeTextDocument(
        ({ document }) => document.uri.scheme === SCHEME && this.decorate(),
      ),
      vscode.workspace.onDidCloseTextDocument(
        ({ uri }) => uri.scheme === SCHEME && this.shown.delete(uri.query),
      ),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      server.onDidChange(refresh),
    );
    for (const { uri, column: viewColumn } of earlier) {
      server.start();
      void vscode.window.showTextDocument(vscode.Uri.parse(uri), {
        viewColumn,
        preserveFocus: true,
        preview: false,
      });
    }
  }

  private async load({ query }: vscode.Uri): Promise<string> {
    const prompt = await this.server.request('promptInspector/traced', { uri: query });
    if (prompt) this.shown.set(query, prompt);
    else this.shown.delete(query);
    // Sizes can change while the text does not, and then no change of the document is reported.
    this.decorate();
    return prompt?.text ?? 'This workspace is not open.';
  }

  private decorate(): void {
    this.loaded.fire();
    for (const editor of openPreviews())
      this.decorations.draw(editor, this.shown.get(editor.document.uri.query));
  }

  private async sourceAt(
    { uri }: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.Location | undefined> {
    const place = await this.server.request('promptInspector/source', {
      uri: uri.query,
      position: toPosition(position),
    });
    return place
      ? new vscode.Location(vscode.Uri.parse(place.uri), toRange(place.range))
      : undefined;
  }

  show(workspace: WorkspaceInfo): Thenable<vscode.TextEditor> {
    const uri = uriOf(workspace);
    const open = openPreviews().find(({ document }) => document.uri.query === uri.query);
    const viewColumn = open?.viewColumn ?? vscode.ViewColumn.Beside;
    return vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: false });
  }

  /** From the cursor in the prompt to its file, in another group so that both stay in view. */
  async goToSource(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.uri.scheme !== SCHEME) return;
    const source = await this.sourceAt(editor.document, editor.selection.active);
    if (!source)
      return void vscode.window.showInformationMessage(
        'This line is built in. It comes from no file of yours.',
      );
    const viewColumn =
      editor.viewColumn === vscode.ViewColumn.One
        ? vscode.ViewColumn.Beside
        : vscode.ViewColumn.One;
    await vscode.window.showTextDocument(source.uri, { viewColumn, selection: source.range });
  }

  /** A tab that was hidden during an edit still has the old text, in which a position means another line. */
  private async catchUp(document: vscode.TextDocument): Promise<void> {
    const linesOf = (text: string): string => text.replace(/\r\n?/g, '\n');
    const text = linesOf(await this.load(document.uri));
    if (linesOf(document.getText()) === text) return;
    let listener: vscode.Disposable | undefined;
    await new Promise<void>((resolve) => {
      listener = vscode.workspace.onDidChangeTextDocument(
        (event) => event.document === document && resolve(),
      );
      setTimeout(resolve, MAX_WAIT_MS);
      this.changed.fire(document.uri);
    });
    listener?.dispose();
  }

  /** From the cursor in a file to that line in the prompt. */
  async reveal(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const params = editor && {
      uri: editor.document.uri.toString(),
      position: toPosition(editor.selection.active),
    };
    const located = params && (await this.server.request('promptInspector/sighting', params));
    if (!located)
      return void vscode.window.showInformationMessage('This file is no part of a prompt.');
    const { workspace, ranges, absence } = located;
    if (absence) void vscode.window.showInformationMessage(asPlainMessage(absence));
    if (!ranges[0]) return;
    const preview = await this.show(workspace);
    await this.catchUp(preview.document);
    preview.selections = ranges
      .map(toRange)
      .map(({ start, end }) => new vscode.Selection(start, end));
    preview.revealRange(toRange(ranges[0]), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
