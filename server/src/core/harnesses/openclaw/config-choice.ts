import type { Host } from '../../base/files/host';
import { isSamePlace } from '../../base/files/paths';
import { nodeAt, parseJson, type JsonNode } from '../../base/syntax/json';
import { UserConfigError } from '../../config/user-config-error';
import type { Launch } from '../../contract/launch';
import type { Finding } from '../../model/finding';
import { withDotEnv } from '../../toolkit/environment';
import { misplacedKeys } from '../../toolkit/misplaced-keys';
import { agentsOf, type ConfiguredAgent } from './agents';
import { readConfigFile, withIncludes, type ConfigFile } from './config-file';
import { WORKSPACE_KEYS } from './config-keys';
import {
  CONFIG_NAME,
  configIn,
  profileInstallations,
  sharedWorkspace,
  usualInstallation,
  type Installation,
} from './locations';
import { optionsOf } from './options';
import type { ReleaseRules } from './releases';
import { withConfigVariables, withVariablesFilled } from './variables';

export interface ChosenConfig extends Pick<Installation, 'state' | 'env'> {
  /** Absent for the defaults, and for a config written in the options themselves. */
  readonly path?: string;
  readonly reason: string;
  /** True for one that is merely nearby, where the gateway does not look by itself. */
  readonly isGuess?: boolean;
  /** With its variables filled. */
  readonly root?: JsonNode;
  readonly agents: readonly ConfiguredAgent[];
  /** From every candidate that was tried. */
  readonly findings: readonly Finding[];
}

/** One agent of a config, under one release's rules. */
export interface AgentContext {
  readonly config: ChosenConfig;
  readonly agent: ConfiguredAgent;
  readonly rules: ReleaseRules;
}

/** The agent's own value at those keys, or else the one in `agents.defaults`. */
export const agentValue = (
  { config, agent }: Pick<AgentContext, 'config' | 'agent'>,
  ...keys: string[]
): JsonNode | undefined =>
  nodeAt(agent.entry, ...keys) ?? nodeAt(config.root, 'agents', 'defaults', ...keys);

type Config = Omit<ChosenConfig, 'reason'>;

function configOf(
  host: Host,
  { state, env: outer }: Installation,
  file: Partial<ConfigFile>,
  { version }: Launch,
): Config {
  const env = withConfigVariables(outer, file.root);
  const root = file.root && withVariablesFilled(file.root, env);
  const agents = agentsOf(host, root, { state, env }, version);
  return { path: file.path, findings: file.findings ?? [], root, state, env, agents };
}

function readConfig(host: Host, installation: Installation, launch: Launch): Config | undefined {
  const file = readConfigFile(host, installation.env, installation.configPath);
  return file && configOf(host, installation, file, launch);
}

/** A config that is no profile's has the usual state folder, and may have brought its `.env` along. */
function installationAt(host: Host, usual: Installation, configPath: string): Installation {
  const isIts = (each: Installation): boolean => isSamePlace(host, each.configPath, configPath);
  const known = isIts(usual) ? usual : profileInstallations(host).find(isIts);
  const env = known?.env ?? withDotEnv(host, usual.env, [host.path.dirname(configPath)]);
  return { ...(known ?? usual), configPath, env };
}

function fromOptions(host: Host, usual: Installation, launch: Launch): Config | undefined {
  const { config } = optionsOf(launch);
  if (config === undefined) return undefined;
  const reject = (cause: string): UserConfigError =>
    new UserConfigError(['options', 'config'], cause);

  if (typeof config !== 'string') {
    const standIn = host.path.join(launch.root, CONFIG_NAME);
    const top = parseJson(JSON.stringify(config), standIn) as JsonNode;
    const { root, findings } = withIncludes(host, usual.env, standIn, top);
    if (findings[0]) throw reject(findings[0].message);
    return configOf(host, usual, { root }, launch);
  }
  const path = launch.resolveOption('config', config);
  const read = readConfig(host, installationAt(host, usual, path), launch);
  if (!read) throw reject(`The config ${path} does not exist.`);
  return read;
}

/** The agents that live in this folder. */
export const agentsIn = (host: Host, { agents }: Config, folder: string): ConfiguredAgent[] =>
  agents.filter(({ workspace }) => isSamePlace(host, workspace, folder));

/** Whether the config has the folder for the agents' shared workspace, and yet none lives in it. */
export function isVacated(host: Host, config: Config, folder: string): boolean {
  const shared = sharedWorkspace(host, config.root);
  return (
    !!shared && isSamePlace(host, shared, folder) && agentsIn(host, config, folder).length === 0
  );
}

/** The options' config; else the user's or a profile's, if it names the folder; else one nearby. */
export function chooseConfig(host: Host, folder: string, launch: Launch): ChosenConfig {
  const usual = usualInstallation(host);
  const explicit = fromOptions(host, usual, launch);
  if (explicit) {
    const doubt = explicit.root ? '' : ', but broken, so the defaults apply';
    return { reason: `set in the options${doubt}`, ...explicit };
  }

  const namesFolder = (config: Config | undefined): boolean =>
    !!config?.root &&
    (agentsIn(host, config, folder).length > 0 || isVacated(host, config, folder));
  const users = readConfig(host, usual, launch);
  const naming = namesFolder(users)
    ? users
    : profileInstallations(host)
        .map((profile) => readConfig(host, profile, launch))
        .find(namesFolder);
  const named = 'it names this folder as a workspace';
  if (naming) return { reason: named, ...naming };

  // The part of the user's config that is at fault may be the one that names this folder.
  const passedOver: Config[] = users ? [users] : [];
  const findingsBefore = (path?: string): Finding[] =>
    passedOver
      .filter((each) => path === undefined || !isSamePlace(host, each.path ?? '', path))
      .flatMap(({ root, findings }) => [...findings, ...misplacedKeys(root, WORKSPACE_KEYS)]);
  for (const place of new Set([folder, host.path.dirname(folder), launch.root])) {
    const path = configIn(host, place);
    const config = path && readConfig(host, installationAt(host, usual, path), launch);
    if (!config) continue;
    const findings = [...findingsBefore(path), ...config.findings];
    const beside = 'it is beside this workspace, so its settings are applied here';
    if (config.root) {
      const isNamed = namesFolder(config);
      // A state folder keeps its config beside its workspaces, wherever it is mounted or copied to.
      const isState = place !== folder && host.path.basename(folder).startsWith('workspace');
      const isGuess = !isNamed && !isState && path !== usual.configPath;
      return { isGuess, reason: isNamed ? named : beside, ...config, findings };
    }
    if (path !== usual.configPath) passedOver.push(config);
  }
  const findings = findingsBefore();
  const reason = findings.length > 0 ? 'the config cannot be read' : 'no config names this folder';
  return { reason, ...configOf(host, usual, { findings }, launch) };
}

/** Where a limit that nobody set comes from. Without a config, the user may have set another. */
export const defaultSource = ({ root, findings }: ChosenConfig, key: string): string =>
  root
    ? `the default of ${key}`
    : `the default of ${key}, assumed as ${findings.length > 0 ? 'the config cannot be read' : 'no config was found; name one with --set config=PATH'}`;

/** The chosen agent; else the first to live in this folder, or in one of its name; else the default. */
export function chooseAgent(
  host: Host,
  { agents, findings }: ChosenConfig,
  folder: string,
  wanted?: string,
): ConfiguredAgent {
  const agent = agents.find(({ id }) => id === wanted?.toLowerCase());
  if (agent) return agent;
  if (wanted !== undefined && findings.length === 0) {
    const known = agents.map(({ id }) => id).join(', ');
    throw new UserConfigError(
      ['agent'],
      `There is no agent "${wanted}". The agents are: ${known}.`,
    );
  }
  const name = host.path.basename(folder);
  return (
    agents.find(({ workspace }) => isSamePlace(host, workspace, folder)) ??
    agents.find(({ workspace }) => workspace.split(/[\\/]/).at(-1) === name) ??
    (agents[0] as ConfiguredAgent)
  );
}
