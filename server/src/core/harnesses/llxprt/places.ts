import { ancestors, resolveUserPath } from '../../files/paths';
import { invalidConfig, type Finding } from '../../finding';
import type { Launch } from '../../harness';
import type { Host } from '../../host';
import { confined, launchEnvironment, withDotEnv, type Environment } from '../../files/environment';
import { workingFolderOf } from '../../working-folder';
import { configFolder } from './locations';
import { optionsOf } from './options';

/** The folders that one launch reads from. */
export interface Places {
  readonly cwd: string;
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

export function findPlaces(
  host: Host,
  folder: string,
  launch: Launch,
  findings: Finding[],
): Places {
  const cwd = workingFolderOf(host, folder, launch);
  const { isInFile, ...origin } = launch.locateOption('env');
  const atLaunch = launchEnvironment(host, optionsOf(launch).env, isInFile ? origin : undefined);
  const firstConfig = configFolder(host, confined(host, atLaunch, FOLDER_VARIABLES, []));
  const filled = withDotEnv(host, atLaunch, dotEnvFolders(host, cwd, firstConfig));
  const env = confined(host, filled, FOLDER_VARIABLES, findings);
  const config = configFolder(host, env);
  return { cwd, config, env, prompts: promptsFolder(host, launch, { config, env }, findings) };
}
