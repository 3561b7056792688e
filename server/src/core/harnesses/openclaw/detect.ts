import type { Host } from '../../base/files/host';
import { isFolder, isSamePlace, isWithin, mayFollow } from '../../base/files/paths';
import { subfoldersOf } from '../../base/files/project-folders';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { distinctWorkspaces, workspaceAt } from '../../toolkit/detection';
import type { ConfiguredAgent } from './agents';
import { agentsIn, chooseAgent, chooseConfig, isVacated, type ChosenConfig } from './config-choice';
import { isPageName, isSurelyWorkspace, workspaceBySigns } from './evidence';
import { CONFIG_NAMES } from './locations';
import { isFileName } from './releases';

const namesIn = (host: Host, folder: string): string[] =>
  host.files.list(folder).map(({ name }) => name);

/** Nearest first. Short of a real set of the files, only the folder's name tells it from `docs`. */
const searchSubfolders = (host: Host, root: string): Workspace[] =>
  subfoldersOf(host, root, {
    isFinal: (folder) => isSurelyWorkspace(host, folder),
    hiddenPrefix: '.openclaw',
  })
    .flatMap((folder) => workspaceBySigns(host, folder) ?? [])
    .filter(
      ({ folder, confidence }) =>
        confidence === 'strong' || host.path.basename(folder).startsWith('workspace'),
    );

/** Whether a workspace that the config names is there, and may be opened. */
export const isReachable = (
  host: Host,
  root: string,
  config: ChosenConfig,
  workspace: string,
): boolean => mayFollow(host, config.path ?? root, workspace) && isFolder(host, workspace);

const namedAs = (id: string): string => `the config names it as the workspace of "${id}"`;

/** The workspaces that the config names and that exist here, spelt from `root` where possible. */
function configuredWorkspaces(
  host: Host,
  root: string,
  config: ChosenConfig,
): (Workspace & { agent: string })[] {
  return config.agents.flatMap(({ id, workspace }) => {
    if (!isReachable(host, root, config, workspace)) return [];
    const folder = isSamePlace(host, workspace, root) ? root : workspace;
    const evidence = config.root ? namedAs(id) : "it is OpenClaw's default workspace";
    return [{ agent: id, folder, evidence, confidence: 'strong' }];
  });
}

function findAll(host: Host, launch: Launch): Workspace[] {
  const { root } = launch;
  const config = chooseConfig(host, root, launch);
  const configured = configuredWorkspaces(host, root, config);
  const inside = configured.filter(({ folder }) => isWithin(host, root, folder));
  if (inside.some(({ folder }) => folder === root)) return inside;
  const names = namesIn(host, root);
  if (isVacated(host, config, root) && names.some(isFileName)) {
    return [
      ...inside,
      ...workspaceAt(root, 'strong', 'the config names it as the shared workspace'),
    ];
  }

  const configName = names.find((name) => CONFIG_NAMES.includes(name));
  // A leftover SOUL.md in the state folder does not make that folder a workspace.
  const signs = configName && inside.length > 0 ? undefined : workspaceBySigns(host, root);
  if (signs?.confidence === 'strong') return [signs, ...inside];

  const withSigns = searchSubfolders(host, root);
  const below = [...inside, ...withSigns.filter(({ confidence }) => confidence === 'strong')];
  const byConfig = workspaceAt(root, 'strong', configName && `found ${configName}`);
  if (signs && (signs.confidence === 'fair' || below.length === 0)) {
    return [byConfig[0] ?? signs, ...below];
  }
  if (below.length > 0) return below;

  const lone = names.find((name) => isFileName(name) || !isPageName(name));
  if (lone) {
    return configName
      ? byConfig
      : workspaceAt(root, 'assumed', `assumed, as there is only ${lone}`);
  }
  if (withSigns.length > 0) return withSigns;
  return configName && config.root && configured.length > 0 ? configured : byConfig;
}

/** The workspace to show first: the chosen agent's, wherever it is, or else the default agent's. */
function preferred(host: Host, launch: Launch, all: readonly Workspace[]): Workspace | undefined {
  const wanted = launch.agent?.toLowerCase();
  const configOf = ({ folder }: Workspace): ChosenConfig => chooseConfig(host, folder, launch);
  const agentOf = (found: Workspace): ConfiguredAgent =>
    chooseAgent(host, configOf(found), found.folder);
  if (wanted === undefined) {
    const inUse = all.filter((found) => !isVacated(host, configOf(found), found.folder));
    return inUse.find((found) => found.folder === launch.root || agentOf(found).isDefault);
  }
  return (
    all.find((found) => (found.agent ?? agentOf(found).id) === wanted) ??
    all
      .flatMap((found) => configuredWorkspaces(host, launch.root, configOf(found)))
      .find(({ agent }) => agent === wanted)
  );
}

/** One entry for each folder, but one for each agent, the chosen one first, where they share it. */
export function withSharingAgents(
  host: Host,
  launch: Launch,
  workspaces: readonly Workspace[],
): Workspace[] {
  const isWanted = (id: string): number => Number(id === launch.agent?.toLowerCase());
  return distinctWorkspaces(host, workspaces).flatMap((found): Workspace[] => {
    const config = chooseConfig(host, found.folder, launch);
    const sharing = agentsIn(host, config, chooseAgent(host, config, found.folder).workspace);
    if (sharing.length < 2) return [{ ...found, agent: undefined }];
    return sharing
      .toSorted((a, b) => isWanted(b.id) - isWanted(a.id))
      .map(({ id }) => ({
        ...found,
        agent: id,
        evidence: found.agent ? namedAs(id) : found.evidence,
      }));
  });
}

export function findWorkspaces(host: Host, launch: Launch): Workspace[] {
  const all = findAll(host, launch);
  const first = preferred(host, launch, all);
  return withSharingAgents(host, launch, first ? [first, ...all] : all);
}
