// Where OpenClaw keeps its config and its state, as runs of 2026.9.6 showed.
import type { Host } from '../../base/files/host';
import { isFolder, resolveUserPath, samePath } from '../../base/files/paths';
import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import { launchEnvironment, withDotEnv, type Environment } from '../../toolkit/environment';

export const CONFIG_NAME = 'openclaw.json';
/** It was once called Clawdbot. */
export const CONFIG_NAMES = [CONFIG_NAME, 'clawdbot.json'];
const LEGACY_STATE = '.clawdbot';
const PROFILE_PREFIX = '.openclaw-';

/** OpenClaw as it is started with one profile, or with none. */
export interface Installation {
  readonly configPath: string;
  readonly state: string;
  /** The process's variables, over those of the `.env` files. */
  readonly env: Environment;
}

const valueOf = (env: Environment, name: string): string | undefined =>
  env(name)?.value.trim() || undefined;

function homeFolder(host: Host): string {
  const override = host.env.OPENCLAW_HOME?.trim();
  return override ? resolveUserPath(host, host.home, override) : host.home;
}

/** A path from the config or the environment, where `~` follows `OPENCLAW_HOME`. */
export const resolvePath = (host: Host, path: string, base = host.home): string =>
  resolveUserPath(host, base, path, homeFolder(host));

export function pathVariable(host: Host, env: Environment, name: string): string | undefined {
  const value = valueOf(env, name);
  return value && resolvePath(host, value);
}

export function pathSetting(host: Host, node: JsonNode | undefined): string | undefined {
  const value = stringOf(node);
  return value && node && resolvePath(host, value, host.path.dirname(node.path));
}

export function profileOf(env: Environment): string | undefined {
  const profile = valueOf(env, 'OPENCLAW_PROFILE');
  return profile?.toLowerCase() === 'default' ? undefined : profile;
}

/** The config in the first of these folders that has one. */
export const configIn = (host: Host, ...folders: string[]): string | undefined =>
  folders
    .flatMap((folder) => CONFIG_NAMES.map((name) => host.path.join(folder, name)))
    .find((path) => host.files.stat(path));

/** `OPENCLAW_PROFILE` alone moves neither the config nor the state. */
export function usualInstallation(host: Host): Installation {
  const process = launchEnvironment(host);
  const chosen = pathVariable(host, process, 'OPENCLAW_STATE_DIR');
  const usual = chosen ?? resolvePath(host, '~/.openclaw');
  const folders = chosen ? [chosen] : [usual, resolvePath(host, `~/${LEGACY_STATE}`)];
  const state = folders.find((folder) => isFolder(host, folder)) ?? usual;
  const env = withDotEnv(host, process, [state]);
  const named = pathVariable(host, env, 'OPENCLAW_CONFIG_PATH');
  const configPath = named ?? configIn(host, ...folders) ?? host.path.join(state, CONFIG_NAME);
  return { configPath, state, env };
}

/** True under a profile, and where `OPENCLAW_STATE_DIR` names another folder than the usual one. */
export const hasOwnState = (
  host: Host,
  { state, env }: Omit<Installation, 'configPath'>,
): boolean =>
  valueOf(env, 'OPENCLAW_STATE_DIR') !== undefined &&
  !samePath(host, state, resolvePath(host, '~/.openclaw'));

/** What `--profile NAME` gives, for each `~/.openclaw-NAME` that has a config. */
export function profileInstallations(host: Host): Installation[] {
  const home = homeFolder(host);
  return host.files.list(home).flatMap(({ name }) => {
    if (!name.startsWith(PROFILE_PREFIX)) return [];
    const state = host.path.join(home, name);
    const configPath = configIn(host, state);
    const set = { OPENCLAW_PROFILE: name.slice(PROFILE_PREFIX.length), OPENCLAW_STATE_DIR: state };
    const env = withDotEnv(host, launchEnvironment(host, set), [state]);
    return configPath ? { configPath, state, env } : [];
  });
}

/** Where the default agent lives when the config does not say. A legacy state folder has no say. */
export function defaultWorkspace(host: Host, env: Environment): string {
  const profile = profileOf(env);
  const parent =
    pathVariable(host, env, 'OPENCLAW_STATE_DIR') ??
    resolvePath(host, profile ? `~/${PROFILE_PREFIX}${profile}` : '~/.openclaw');
  return pathVariable(host, env, 'OPENCLAW_WORKSPACE_DIR') ?? host.path.join(parent, 'workspace');
}

/** The agents' workspace, or the folder that theirs are in. */
export const sharedWorkspace = (host: Host, config: JsonNode | undefined): string | undefined =>
  pathSetting(host, nodeAt(config, 'agents', 'defaults', 'workspace'));
