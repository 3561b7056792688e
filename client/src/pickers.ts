import * as vscode from 'vscode';
import type { Overview } from '../../server/src/protocol';
import type { Focus } from './focus';
import type { Picks } from './picks';

interface Option extends vscode.QuickPickItem {
  readonly isCurrent?: boolean;
  readonly choose: () => Promise<void> | void;
}

async function pick(title: string, options: readonly Option[]): Promise<void> {
  const items = options.map((option) => ({
    ...option,
    iconPath: new vscode.ThemeIcon(option.isCurrent ? 'check' : 'blank'),
  }));
  await (await vscode.window.showQuickPick(items, { title }))?.choose();
}

const automatic = (choose: Option['choose']): Option => ({
  label: 'Automatic',
  description: 'from the settings, the project file or the workspace',
  choose,
});

export function pickHarness(
  picks: Picks,
  { rootUri, harness, harnesses }: Overview,
): Promise<void> {
  const set = (choice?: string) => picks.set(rootUri, { harness: choice });
  const options = harnesses.flatMap(({ id, name, releases }): Option[] => {
    const isActive = id === harness.id;
    const versions = new Set([...releases, ...(isActive ? [harness.version] : [])]);
    const askVersion = async (): Promise<void> => {
      const title = `Release of ${name}`;
      const version = (
        await vscode.window.showInputBox({ title, placeHolder: releases[0] })
      )?.trim();
      if (version) await set(`${id}@${version}`);
    };
    return [
      ...Array.from(versions, (version) => ({
        label: `${name} ${version}`,
        isCurrent: isActive && version === harness.version,
        choose: () => set(`${id}@${version}`),
      })),
      { label: `Another release of ${name}…`, choose: askVersion },
    ];
  });
  return pick('Harness and Release', [...options, automatic(() => set())]);
}

export function pickAgent(picks: Picks, focus: Focus, overview: Overview): Promise<void> {
  const { rootUri, agents, workspaces } = overview;
  async function launchAs(agent?: string): Promise<void> {
    await picks.set(rootUri, { agent });
    // The chosen agent's workspace is now the first of this folder's.
    const first = (await focus.overview())?.workspaces.find((each) => each.rootUri === rootUri);
    if (first) focus.moveTo(first.uri);
  }
  const shown = workspaces.map(({ uri, name, agent }) => ({
    label: agent ?? name,
    description: agent && name,
    isCurrent: uri === overview.uri,
    choose: () => focus.moveTo(uri),
  }));
  const others = agents
    .filter((agent) => !workspaces.some((each) => each.rootUri === rootUri && each.agent === agent))
    .map((agent) => ({ label: agent, choose: () => launchAs(agent) }));
  const reset = picks.of(rootUri).agent === undefined ? [] : [automatic(() => launchAs())];
  return pick('Agent', [...shown, ...others, ...reset]);
}

export function pickSession(picks: Picks, { rootUri, session, sessions }: Overview): Promise<void> {
  const options = sessions.map(({ kind, name }) => ({
    label: kind,
    description: name,
    isCurrent: kind === session,
    choose: () => picks.set(rootUri, { session: kind }),
  }));
  return pick('Kind of Session', [
    ...options,
    automatic(() => picks.set(rootUri, { session: undefined })),
  ]);
}
