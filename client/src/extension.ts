import * as vscode from 'vscode';
import { copyPrompt } from './copy';
import { openExample } from './example';
import { Focus } from './focus';
import { whenInstructionsAppear } from './instruction-files';
import { pickAgent, pickHarness, pickSession } from './pickers';
import { Picks } from './picks';
import { Preview } from './preview';
import { Server } from './server';
import { StatusItem } from './status';
import { PromptTree } from './tree';
import { stopTrying, tryLimit } from './try-limit';

/** What tests need, as VS Code lets no one read a tree or the status bar. */
export interface Surfaces {
  readonly server: Server;
  readonly tree: PromptTree;
  readonly status: StatusItem;
}

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): Surfaces {
  const picks = new Picks(context.workspaceState);
  const server = (running = new Server(context, picks));
  const focus = new Focus(server);
  const tree = new PromptTree(focus);
  const status = new StatusItem(server);
  const preview = new Preview(server);

  const commands = {
    showPrompt: focus.command((overview) => preview.show(overview)),
    copyPrompt: focus.command((overview) => copyPrompt(server, overview, 'whole')),
    copyStable: focus.command((overview) => copyPrompt(server, overview, 'stable')),
    copyVolatile: focus.command((overview) => copyPrompt(server, overview, 'volatile')),
    copyFiles: focus.command((overview) => copyPrompt(server, overview, 'files')),
    pickHarness: focus.command((overview) => pickHarness(picks, overview)),
    pickAgent: focus.command((overview) => pickAgent(picks, focus, overview)),
    pickSession: focus.command((overview) => pickSession(picks, overview)),
    tryLimit: focus.command((overview) => tryLimit(picks, overview)),
    stopTrying: focus.command((overview) => stopTrying(picks, overview)),
    openExample: () => openExample(context),
  };
  context.subscriptions.push(
    focus,
    tree,
    status,
    preview,
    whenInstructionsAppear(context.extension, () => server.start()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`promptInspector.${name}`, run),
    ),
  );
  return { server, tree, status };
}

export const deactivate = (): Promise<void> | undefined => running?.stop();
