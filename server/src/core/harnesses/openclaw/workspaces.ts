import { isFolder, isSamePlace, isWithin, mayFollow } from '../../files/paths';
import { subfoldersOf } from '../../files/subfolders';
import type { Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { listOf } from '../../text/wording';
import type { Agent } from './agents';
import { chooseAgent, chooseConfig, type ChosenConfig } from './config-choice';
import { CONFIG_NAME } from './locations';
import { intendedName, isFileName } from './releases';

const namesIn = (host: Host, folder: string): string[] =>
  host.files.list(folder).map(({ name }) => name);

/** Other tools use AGENTS.md and BOOTSTRAP.md too, so those prove nothing. */
const signsIn = (host: Host, folder: string): string[] =>
  namesIn(host, folder).filter(
    (name) => isFileName(name) && name !== 'AGENTS.md' && name !== 'BOOTSTRAP.md',
  );

const bySigns = (host: Host, folder: string): Workspace => ({
  folder,
  evidence: `found ${listOf(signsIn(host, folder), 3)}`,
  strength: isSurelyWorkspace(host, folder) ? 'strong' : 'fair',
});

/** A lone docs/TOOLS.md is not enough to call a subfolder a workspace. */
export function isSurelyWorkspace(host: Host, folder: string): boolean {
  const names = namesIn(host, folder);
  return (
    names.includes('SOUL.md') ||
    (signsIn(host, folder).length > 0 && names.filter(isFileName).length > 1)
  );
}

/** Subfolders with any sign, nearest first. A sure workspace is not searched further. */
const searchSubfolders = (host: Host, root: string): string[] =>
  subfoldersOf(host, root, {
    isFinal: (folder) => isSurelyWorkspace(host, folder),
    hiddenPrefix: '.openclaw',
  }).filter((folder) => signsIn(host, folder).length > 0);

/** The workspaces that the config names and that exist here, spelt from `root` where possible. */
function configuredWorkspaces(
  host: Host,
  root: string,
  config: ChosenConfig,
): (Workspace & { agent: string })[] {
  return config.agents.flatMap(({ id, workspace }) => {
    if (!mayFollow(host, config.path ?? root, workspace) || !isFolder(host, workspace)) return [];
    const folder = isSamePlace(host, workspace, root) ? root : workspace;
    const evidence = config.root
      ? `the config names it as the workspace of "${id}"`
      : "it is OpenClaw's default workspace";
    return [{ agent: id, folder, evidence, strength: 'strong' }];
  });
}

function findAll(host: Host, launch: Launch): Workspace[] {
  const { root } = launch;
  const config = chooseConfig(host, root, launch);
  const configured = configuredWorkspaces(host, root, config);
  const inside = configured.filter(({ folder }) => isWithin(host, root, folder));
  if (inside.some(({ folder }) => folder === root)) return inside;

  const holdsConfig = namesIn(host, root).includes(CONFIG_NAME);
  // A stray SOUL.md in the state folder does not make that folder a workspace.
  const isStateFolder = holdsConfig && inside.length > 0;
  if (!isStateFolder && isSurelyWorkspace(host, root)) return [bySigns(host, root), ...inside];

  const withSigns = searchSubfolders(host, root);
  const sure = withSigns.filter((folder) => isSurelyWorkspace(host, folder));
  const below = [...inside, ...sure.map((folder) => bySigns(host, folder))];
  if (!isStateFolder && signsIn(host, root).length > 0) return [bySigns(host, root), ...below];
  if (below.length > 0) return below;

  const nearMiss = namesIn(host, root).find(intendedName);
  if (nearMiss && !holdsConfig) {
    return [
      { folder: root, evidence: `assumed, as there is only ${nearMiss}`, strength: 'assumed' },
    ];
  }
  if (!nearMiss && withSigns.length > 0) return withSigns.map((folder) => bySigns(host, folder));
  if (!holdsConfig) return [];
  if (!nearMiss && config.root && configured.length > 0) return configured;
  return [{ folder: root, evidence: `found ${CONFIG_NAME}`, strength: 'strong' }];
}

/** The workspace to show first: the chosen agent's, wherever it is, or else the default agent's. */
function preferred(host: Host, launch: Launch, all: readonly Workspace[]): Workspace | undefined {
  const wanted = launch.agent?.toLowerCase();
  const configOf = ({ folder }: Workspace): ChosenConfig => chooseConfig(host, folder, launch);
  const agentOf = (found: Workspace): Agent => chooseAgent(host, configOf(found), found.folder);
  if (wanted === undefined) {
    return all.find((found) => found.folder === launch.root || agentOf(found).isDefault);
  }
  return (
    all.find((found) => agentOf(found).id === wanted) ??
    all
      .flatMap((found) => configuredWorkspaces(host, launch.root, configOf(found)))
      .find(({ agent }) => agent === wanted)
  );
}

export function findWorkspaces(host: Host, launch: Launch): Workspace[] {
  const all = findAll(host, launch);
  const first = preferred(host, launch, all);
  return [...(first ? [first] : []), ...all].filter(
    ({ folder }, index, list) =>
      list.findIndex((other) => isSamePlace(host, other.folder, folder)) === index,
  );
}
