import * as vscode from 'vscode';
import type { Overview, Offered } from '../../server/src/protocol';
import type { Focus } from './focus';
import { asPlainMessage } from './messages';
import { withHarness } from './picked';
import type { Server } from './server';
import type { Picks } from './picks';

/** What every picker works with. */
export interface Picking {
  readonly server: Server;
  readonly focus: Focus;
  readonly picks: Picks;
  readonly overview: Overview;
  readonly offered: Offered;
}

export interface Item extends vscode.QuickPickItem {
  readonly isCurrent?: boolean;
  readonly choose?: () => Promise<void> | void;
}

export async function pick(title: string, items: readonly Item[]): Promise<void> {
  const marked = items.map((item) => ({
    ...item,
    iconPath: new vscode.ThemeIcon(item.isCurrent ? 'check' : 'blank'),
  }));
  await (await vscode.window.showQuickPick(marked, { title }))?.choose?.();
}

export const automatic = (choose: Item['choose']): Item => ({
  label: 'Automatic',
  description: 'from the settings, the project file or the workspace',
  choose,
});

const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });

export function pickHarness({ focus, picks, overview, offered }: Picking): Promise<void> {
  const { rootUri, uri } = overview;
  const { harnesses, harness: active } = offered;
  const { name, releases = [] } = harnesses.find(({ id }) => id === active.id) ?? {};
  const pin = (version: string) => picks.set(overview, { harness: `${active.id}@${version}` });
  async function switchTo(harness?: string): Promise<void> {
    const shown = { id: active.id, optionNames: offered.options.map((option) => option.name) };
    await picks.replace(rootUri, withHarness(picks.of(rootUri), harness, shown));
    // Whoever was being looked at makes way.
    focus.lookAt(uri.replace(/\?.*/, ''));
  }
  async function askVersion(): Promise<void> {
    const version = await vscode.window.showInputBox({
      title: `Release of ${name}`,
      placeHolder: releases[0],
    });
    if (version?.trim()) await pin(version.trim());
  }
  return pick('Harness and Release', [
    separator('release'),
    ...Array.from(new Set([...releases, active.version]), (version) => ({
      label: `${name} ${version}`,
      isCurrent: version === active.version,
      choose: () => pin(version),
    })),
    { label: `Another release of ${name}…`, choose: askVersion },
    separator('harness'),
    ...harnesses
      .filter(({ id }) => id !== active.id)
      .sort((a, b) => Number(!a.evidence) - Number(!b.evidence))
      .map((other) => ({
        label: other.name,
        description: other.evidence,
        choose: () => switchTo(other.id),
      })),
    automatic(() => switchTo()),
  ]);
}

export function pickAgent({ focus, picks, overview, offered }: Picking): Promise<void> {
  const { rootUri, workspaces } = overview;
  async function launchAs(agent?: string): Promise<void> {
    await picks.set(overview, { agent });
    // The chosen agent's workspace is now the first of this folder's.
    const first = (await focus.overview())?.workspaces.find((each) => each.rootUri === rootUri);
    if (first) focus.lookAt(first.uri);
  }
  const nameOf = (harness: string, agent?: string): string =>
    [offered.harnesses.find(({ id }) => id === harness)?.name, agent].filter(Boolean).join(' · ');
  const own = workspaces.filter(({ harness }) => harness === overview.harness);
  const shown = (own.length > 0 ? own : [overview]).map(({ uri, name, harness, agent }) => ({
    label: nameOf(harness, agent),
    description: name,
    isCurrent: uri === overview.uri || own.length <= 1,
    choose: () => focus.lookAt(uri),
  }));
  const others = offered.agents
    .filter((agent) => !workspaces.some((each) => each.rootUri === rootUri && each.agent === agent))
    .map((agent) => ({ label: nameOf(overview.harness, agent), choose: () => launchAs(agent) }));
  const elsewhere = offered.others.map(({ name, uri }) => ({
    label: name,
    choose: () => focus.lookAt(uri),
  }));
  const reset = picks.of(rootUri).agent === undefined ? [] : [automatic(() => launchAs())];
  return pick('Agent', [...shown, ...others, ...elsewhere, ...reset]);
}

export function pickSession({ picks, overview, offered }: Picking): Promise<void> {
  const items = offered.sessions.map(({ kind, name }) => ({
    label: kind,
    description: name,
    isCurrent: kind === offered.session,
    choose: () => picks.set(overview, { session: kind }),
  }));
  return pick('Kind of Session', [
    ...items,
    automatic(() => picks.set(overview, { session: undefined })),
  ]);
}

export function pickCapture({ server, picks, overview, offered }: Picking): Promise<void> {
  const { choice, path, found } = offered.capture;
  const use = (capture?: string) => picks.set(overview, { capture });
  async function askFile(): Promise<void> {
    const files = await vscode.window.showOpenDialog({ title: 'Choose Capture', openLabel: 'Use' });
    const value = files?.[0]?.fsPath;
    if (value === undefined) return;
    const refusal = await server.request('promptInspector/validate', {
      uri: overview.uri,
      name: 'capture',
      value,
    });
    if (refusal) void vscode.window.showErrorMessage(asPlainMessage(refusal));
    else await use(value);
  }
  return pick('Capture to Take Built-in Text From', [
    {
      label: 'The newest one found',
      detail: found,
      isCurrent: choice === 'found',
      choose: () => use('auto'),
    },
    {
      label: 'A file…',
      detail: path ?? "A trace, a request's body, an event or plain text",
      isCurrent: choice === 'named',
      choose: askFile,
    },
    {
      label: 'None',
      detail: 'Placeholders stand for built-in text',
      isCurrent: choice === 'off',
      choose: () => use('off'),
    },
    ...(picks.of(overview.rootUri).capture === undefined ? [] : [automatic(() => use())]),
  ]);
}

export async function pickWorkingFolder({ picks, overview, offered }: Picking): Promise<void> {
  if (!offered.workingFolders) {
    void vscode.window.showInformationMessage('This agent has one prompt for the whole workspace.');
    return;
  }
  const { option, isPinned, all } = offered.workingFolders;
  const pin = (path: string | null) => picks.setOption(overview, option, path);
  async function askFolder(): Promise<void> {
    const folders = await vscode.window.showOpenDialog({
      defaultUri: vscode.Uri.parse(overview.rootUri),
      canSelectFiles: false,
      canSelectFolders: true,
    });
    if (folders?.[0]) await pin(folders[0].fsPath);
  }
  await pick('Folder That the Agent Is Started In', [
    {
      label: 'Follow the active file',
      isCurrent: !isPinned,
      choose: () => pin(null),
    },
    separator('pin'),
    ...all.map(({ path, title, isCurrent }) => ({
      label: title,
      isCurrent: isPinned && isCurrent,
      choose: () => pin(path),
    })),
    { label: 'Another folder…', choose: askFolder },
  ]);
}
