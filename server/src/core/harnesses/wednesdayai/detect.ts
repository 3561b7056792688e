import type { Host } from '../../base/files/host';
import { nodeAt, stringOf, stringsOf, type JsonNode } from '../../base/syntax/json';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { workspaceAt } from '../../toolkit/detection';
import type { ChosenConfig } from '../openclaw/config-choice';
import {
  findWorkspaces as findOpenClawWorkspaces,
  isReachable,
  withSharingAgents,
} from '../openclaw/detect';
import { configFor, declarationsIn } from './config';
import { baseLaunch } from './fork-base';

const PLUGIN_SCOPE = /(^|[\\/:])@wednesdayai[\\/]/i;

/** The ids, packages and paths by which the config names the plugins that it uses. */
export function pluginsIn(root: JsonNode | undefined): string[] {
  const plugins = nodeAt(root, 'plugins');
  const membersOf = (key: string): [string, JsonNode][] => [
    ...(nodeAt(plugins, key)?.members ?? []),
  ];
  return [
    ...membersOf('entries').map(([id]) => id),
    ...membersOf('installs').flatMap(([id, install]) => [
      id,
      stringOf(nodeAt(install, 'spec')) ?? id,
    ]),
    ...stringsOf(nodeAt(plugins, 'allow')),
    ...stringsOf(nodeAt(plugins, 'load', 'paths')),
  ];
}

/** The fork keeps OpenClaw's paths, so only the config's content tells the two apart. */
function signIn(config: ChosenConfig): string | undefined {
  const declaration = declarationsIn(config).find(({ node }) => node.members);
  if (declaration) return `the config has ${declaration.key}`;
  const hasPlugin = pluginsIn(config.root).some((plugin) => PLUGIN_SCOPE.test(plugin));
  return hasPlugin ? 'the config names a @wednesdayai/ plugin' : undefined;
}

/** OpenClaw's search does not know an agent that only `agents.<id>` names. */
function unlistedWorkspace(host: Host, launch: Launch, config: ChosenConfig): string | undefined {
  const agent = config.agents.find(({ id }) => id === launch.agent?.toLowerCase());
  if (!agent || agent.entry || agent.isDefault) return undefined;
  return isReachable(host, launch.root, config, agent.workspace) ? agent.workspace : undefined;
}

export function findWorkspaces(host: Host, launch: Launch): Workspace[] {
  const found = findOpenClawWorkspaces(host, baseLaunch(launch)).flatMap(({ folder }) => {
    const config = configFor(host, folder, launch);
    const evidence = signIn(config) ?? (launch.isChosen && 'chosen by you');
    return evidence ? [{ folder, evidence, own: unlistedWorkspace(host, launch, config) }] : [];
  });
  return withSharingAgents(host, baseLaunch(launch), [
    ...found.flatMap(({ own, evidence }) => (own ? workspaceAt(own, 'strong', evidence) : [])),
    ...found.flatMap(({ folder, evidence }) => workspaceAt(folder, 'strong', evidence)),
  ]);
}
