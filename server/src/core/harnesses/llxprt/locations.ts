import type { Host } from '../../base/files/host';
import { ancestors, resolveUserPath } from '../../base/files/paths';
import type { Launch } from '../../contract/launch';
import { invalidConfig, type Finding } from '../../model/finding';
import type { DiscoveryContext } from '../../toolkit/context';
import {
  confined,
  launchEnvironment,
  withDotEnv,
  type Environment,
} from '../../toolkit/environment';
import { optionsOf } from './options';

/** Where older releases kept everything. */
export const legacyFolder = (host: Host): string => host.path.join(host.home, '.llxprt');

export function configFolder(host: Host, env: Environment): string {
  const { path, home, platform } = host;
  const absolute = (name: string): string | undefined => {
    const value = env(name)?.value;
    return value && path.isAbsolute(value) ? path.resolve(value) : undefined;
  };
  const chosen = absolute('LLXPRT_CONFIG_HOME');
  if (chosen) return chosen;
  if (platform === 'darwin') return path.join(home, 'Library', 'Preferences', 'llxprt-code');
  if (platform === 'win32') {
    const roaming = absolute('APPDATA') ?? path.join(home, 'AppData', 'Roaming');
    return path.join(roaming, 'llxprt-code', 'Config');
  }
  return path.join(absolute('XDG_CONFIG_HOME') ?? path.join(home, '.config'), 'llxprt-code');
}

/** Memory counts only a real `.git` folder, so a worktree has no root. */
export const projectRootOf = (host: Host, folder: string): string | undefined =>
  ancestors(host, folder).find((each) => {
    const entry = host.files.stat(host.path.join(each, '.git'));
    return entry?.kind === 'folder' && !entry.isLink;
  });

/** The folders that one launch reads from. */
export interface Places {
  readonly config: string;
  readonly prompts: string;
  readonly env: Environment;
}

const FOLDER_VARIABLES = ['LLXPRT_CONFIG_HOME', 'XDG_CONFIG_HOME', 'APPDATA', 'LLXPRT_PROMPTS_DIR'];

const dotEnvFolders = (host: Host, cwd: string, config: string): string[] => [
  ...ancestors(host, cwd).flatMap((folder) => [host.path.join(folder, '.llxprt'), folder]),
  config,
  host.home,
];

function promptsFolder(
  host: Host,
  launch: Launch,
  { config, env }: Pick<Places, 'config' | 'env'>,
  findings: Finding[],
): string {
  const { promptsDir } = optionsOf(launch);
  if (promptsDir !== undefined) return launch.resolveOption('promptsDir', promptsDir);
  const { value, origin = launch.locateOption('env') } = env('LLXPRT_PROMPTS_DIR') ?? {};
  if (value && (host.path.isAbsolute(value) || /^~(?:$|[\\/])/.test(value))) {
    return resolveUserPath(host, config, value);
  }
  if (value) {
    const message =
      'LLXPRT_PROMPTS_DIR is a relative path, so LLxprt Code will not start. Make it absolute; until then the usual prompts folder is shown.';
    findings.push(invalidConfig(origin, message));
  }
  return host.path.join(config, 'prompts');
}

export function findPlaces({ host, cwd, findings }: DiscoveryContext, launch: Launch): Places {
  const { isInFile, ...origin } = launch.locateOption('env');
  const atLaunch = launchEnvironment(host, optionsOf(launch).env, isInFile ? origin : undefined);
  const firstConfig = configFolder(host, confined(host, atLaunch, FOLDER_VARIABLES, []));
  const filled = withDotEnv(host, atLaunch, dotEnvFolders(host, cwd, firstConfig));
  const env = confined(host, filled, FOLDER_VARIABLES, findings);
  const config = configFolder(host, env);
  return { config, env, prompts: promptsFolder(host, launch, { config, env }, findings) };
}
