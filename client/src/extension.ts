import * as vscode from 'vscode';
import type { Position, Range } from 'vscode-languageclient';
import type { Place, View } from '../../server/src/protocol';
import { ActiveFile } from './active-file';
import { Comparisons } from './compare';
import { copyPrompt } from './copy';
import { Details } from './details';
import { openExample, welcomeToExample } from './example';
import { Fixes } from './fixes';
import { chooseWhatStays } from './fixes/choose';
import { Focus } from './focus';
import { setHook } from './hooks';
import { whenInstructionsAppear } from './instruction-files';
import { pickOption } from './launch-options';
import { Optimiser } from './optimise';
import { Panel } from './panel';
import {
  pickAgent,
  pickCapture,
  pickHarness,
  pickSession,
  pickWorkingFolder,
  type Picking,
} from './pickers';
import { Picks } from './picks';
import { Preview } from './preview';
import { toPosition } from './ranges';
import { recordPrompt } from './record';
import { savePicks } from './save-picks';
import { Server } from './server';
import { firstLossIn, showFixes } from './show-fixes';
import { StatusItem } from './status';
import { PromptTree } from './tree';
import { stopTrying, tryLimit } from './try-limit';

/** What tests need, as VS Code lets no one read a tree or the status bar. */
export interface Surfaces {
  readonly server: Server;
  readonly focus: Focus;
  readonly activeFile: ActiveFile;
  readonly tree: PromptTree;
  readonly status: StatusItem;
  readonly comparisons: Comparisons;
  readonly panel: Panel;
  readonly fixes: Fixes;
}

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): Surfaces {
  const picks = new Picks(context.workspaceState);
  const server = (running = new Server(context, picks, (id) => fixes.apply(id)));
  const fixes: Fixes = new Fixes(server);
  const focus = new Focus(server);
  const tree = new PromptTree(focus);
  const status = new StatusItem(server);
  const preview = new Preview(server, context.workspaceState);
  const details = new Details(server);
  const comparisons = new Comparisons(server);
  const optimiser = new Optimiser(server, fixes);
  const panel = new Panel(context.extensionUri, server, focus, picks);

  const activeFile = new ActiveFile();
  const picking = (run: (picking: Picking) => unknown) =>
    focus.command(async (overview) => {
      const offered = await server.request('promptInspector/pickers', { uri: overview.uri });
      if (offered) await run({ server, focus, picks, overview, offered });
    });

  function showView(view: View): Thenable<void> {
    focus.show(view);
    return vscode.commands.executeCommand('promptInspector.prompt.focus');
  }

  const commands = {
    showPrompt: focus.command((overview) => preview.show(overview)),
    compare: focus.command((overview) => comparisons.start(overview)),
    openInspector: focus.command(() => panel.show()),
    optimise: focus.command((overview) => optimiser.preview(overview)),
    chooseWhatStays(uri?: string, range?: Range) {
      const editor = vscode.window.activeTextEditor;
      const cursor = editor && toPosition(editor.selection.active);
      if (uri && range) return chooseWhatStays(server, fixes, uri, range);
      return (
        cursor &&
        chooseWhatStays(server, fixes, editor.document.uri.toString(), {
          start: cursor,
          end: cursor,
        })
      );
    },
    showFixes: (place?: Place) =>
      place ? showFixes(place) : focus.command((overview) => showFixes(firstLossIn(overview)))(),
    showDetails: (uri: string, position: Position) => details.show(uri, position),
    chooseMoves: () => optimiser.chooseMoves(),
    explainPlan: () => optimiser.explain(),
    applyPlan: () => optimiser.apply(),
    showReaders: focus.command(() => showView('readers')),
    showSections: focus.command(() => showView('prompt')),
    inspectAs(uri: string) {
      focus.lookAt(uri);
      focus.show('prompt');
    },
    goToSource: () => preview.goToSource(),
    revealInPrompt: () => preview.reveal(),
    copyPrompt: focus.command((overview) => copyPrompt(server, overview, 'whole')),
    copyStable: focus.command((overview) => copyPrompt(server, overview, 'stable')),
    copyVolatile: focus.command((overview) => copyPrompt(server, overview, 'volatile')),
    copyFiles: focus.command((overview) => copyPrompt(server, overview, 'files')),
    record: focus.command((overview) => recordPrompt(server, overview)),
    async copyText(text: string) {
      await vscode.env.clipboard.writeText(text);
      void vscode.window.showInformationMessage('Copied. It holds none of your text.');
    },
    pickHarness: picking(pickHarness),
    pickAgent: picking(pickAgent),
    pickSession: picking(pickSession),
    pickWorkingFolder: picking(pickWorkingFolder),
    pickCapture: picking(pickCapture),
    pickOption: picking(pickOption),
    savePicks: focus.command((overview) => savePicks(server, picks, overview)),
    followActiveFile: picking((each) => activeFile.toggle(each)),
    tryLimit: picking(tryLimit),
    stopTrying: picking(stopTrying),
    installHook: () => setHook(server, true),
    uninstallHook: () => setHook(server, false),
    openExample: () => openExample(context),
    restartServer: () => server.restart(),
    showLog: () => server.log.show(),
  };
  context.subscriptions.push(
    focus,
    tree,
    status,
    preview,
    details,
    comparisons,
    optimiser,
    fixes,
    panel,
    activeFile,
    whenInstructionsAppear(
      context.extension,
      () => server.start(),
      (search) => tree.awaitSearch(search),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.isStarted && server.restart()),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`promptInspector.${name}`, run),
    ),
  );
  void welcomeToExample(context, focus);
  return { server, focus, activeFile, tree, status, comparisons, panel, fixes };
}

export const deactivate = (): Promise<void> | undefined => running?.stop();
