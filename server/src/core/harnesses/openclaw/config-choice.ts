import { isSamePlace } from '../../files/paths';
import type { Finding } from '../../finding';
import { ChoiceError, type Launch } from '../../harness';
import type { Host } from '../../host';
import { parseJson, type JsonNode } from '../../text/json';
import { agentsOf, type Agent } from './agents';
import { readConfigFile, withIncludes, type ConfigFile } from './config-file';
import { CONFIG_NAME, userConfigPath } from './locations';
import { optionsOf } from './options';

export interface ChosenConfig {
  /** Absent for the defaults, and for a config given in the options themselves. */
  readonly path?: string;
  readonly reason: string;
  readonly root?: JsonNode;
  readonly agents: readonly Agent[];
  /** From every candidate that was tried. */
  readonly findings: readonly Finding[];
}

function fromOptions(host: Host, launch: Launch): ChosenConfig | undefined {
  const { config } = optionsOf(launch);
  if (config === undefined) return undefined;
  const chosen = ({ root, findings }: ConfigFile, path?: string): ChosenConfig => ({
    path,
    root,
    findings,
    reason: root ? 'set in the options' : 'set in the options, but broken, so the defaults apply',
    agents: agentsOf(host, root, launch.version),
  });
  const reject = (cause: string): ChoiceError => new ChoiceError(['options', 'config'], cause);

  if (typeof config !== 'string') {
    const standIn = host.path.join(launch.root, CONFIG_NAME);
    const inline = withIncludes(
      host,
      standIn,
      parseJson(JSON.stringify(config), standIn) as JsonNode,
    );
    const [fault] = inline.findings;
    if (fault) throw reject(fault.message);
    return chosen(inline);
  }
  const path = launch.resolveOption('config', config);
  const file = readConfigFile(host, path);
  if (!file) throw reject(`The config ${path} does not exist.`);
  return chosen(file, path);
}

/** The options' config; else the user's, if it names the folder; else one in or above it. */
export function chooseConfig(host: Host, folder: string, launch: Launch): ChosenConfig {
  const explicit = fromOptions(host, launch);
  if (explicit) return explicit;

  const usersPath = userConfigPath(host);
  const nearby = [folder, host.path.dirname(folder), launch.root].map((place) =>
    host.path.join(place, CONFIG_NAME),
  );
  const findings: Finding[] = [];
  const isNearby = (path: string): boolean => nearby.some((near) => isSamePlace(host, near, path));
  for (const path of new Set([usersPath, ...nearby])) {
    const file = readConfigFile(host, path);
    if (!file) continue;
    if (!file.root) {
      findings.push(...file.findings);
      continue;
    }
    const agents = agentsOf(host, file.root, launch.version);
    const namesFolder = agents.some(({ workspace }) => isSamePlace(host, workspace, folder));
    if (namesFolder || path !== usersPath || isNearby(path)) {
      const reason = namesFolder
        ? 'it names this folder as a workspace'
        : 'it is beside this workspace, so its settings are applied here';
      return { path, reason, root: file.root, agents, findings: [...findings, ...file.findings] };
    }
    // The part that could not be read may be the one that names this folder.
    findings.push(...file.findings);
  }
  const reason = findings.length > 0 ? 'the config cannot be read' : 'no config names this folder';
  return { reason, agents: agentsOf(host, undefined), findings };
}

/** The chosen agent; else the first to live in this folder, or in one of its name; else the default. */
export function chooseAgent(
  host: Host,
  { agents, findings }: ChosenConfig,
  folder: string,
  wanted?: string,
): Agent {
  const agent = agents.find(({ id }) => id === wanted?.toLowerCase());
  if (agent) return agent;
  if (wanted !== undefined && findings.length === 0) {
    const known = agents.map(({ id }) => id).join(', ');
    throw new ChoiceError(['agent'], `There is no agent "${wanted}". The agents are: ${known}.`);
  }
  const name = host.path.basename(folder);
  return (
    agents.find(({ workspace }) => isSamePlace(host, workspace, folder)) ??
    agents.find(({ workspace }) => workspace.split(/[\\/]/).at(-1) === name) ??
    (agents[0] as Agent)
  );
}
