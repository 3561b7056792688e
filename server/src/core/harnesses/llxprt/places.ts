import { isFolder, mayFollow, NOT_FOLLOWED, resolveUserPath } from '../../files/paths';
import { invalidConfig, type Finding } from '../../finding';
import { ChoiceError, type Launch } from '../../harness';
import type { Host } from '../../host';
import { launchEnvironment, withDotEnv, type Environment } from './environment';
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

function workingFolder(host: Host, folder: string, launch: Launch): string {
  const { cwd } = optionsOf(launch);
  if (cwd === undefined) return folder;
  const path = launch.resolveOption('cwd', cwd);
  if (isFolder(host, path)) return path;
  throw new ChoiceError(['options', 'cwd'], `The option cwd names ${path}, which is not a folder.`);
}

/** Unsets each variable by which an untrusted workspace points outside itself. */
function confined(host: Host, env: Environment, findings: Finding[]): Environment {
  const refused = new Set<string>();
  for (const name of FOLDER_VARIABLES) {
    const { value, origin } = env(name) ?? {};
    if (!value || !origin) continue;
    const target = resolveUserPath(host, host.path.dirname(origin.path), value);
    if (mayFollow(host, origin.path, target)) continue;
    refused.add(name);
    findings.push(invalidConfig(origin, `${name} is not used: ${NOT_FOLLOWED}.`));
  }
  return (name) => (refused.has(name) ? undefined : env(name));
}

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
  const cwd = workingFolder(host, folder, launch);
  const { isInFile, ...origin } = launch.locateOption('env');
  const atLaunch = launchEnvironment(host, optionsOf(launch).env, isInFile ? origin : undefined);
  const firstConfig = configFolder(host, confined(host, atLaunch, []));
  const env = confined(host, withDotEnv(host, atLaunch, cwd, firstConfig), findings);
  const config = configFolder(host, env);
  return { cwd, config, env, prompts: promptsFolder(host, launch, { config, env }, findings) };
}
