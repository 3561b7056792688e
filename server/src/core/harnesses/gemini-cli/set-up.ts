import { confined, launchEnvironment, withDotEnv, type Environment } from '../../files/environment';
import { ancestors, isFolder, mayFollow, NOT_FOLLOWED, resolveUserPath } from '../../files/paths';
import { invalidConfig, type Finding } from '../../finding';
import { ACTIVE_FILE_OPTION, type Launch } from '../../harness';
import type { Host } from '../../host';
import { workingFolderOf } from '../../working-folder';
import { DOT_FOLDER } from './identity';
import { homeOf, PLACE_VARIABLES, systemSettingsOf } from './locations';
import { optionsOf } from './options';
import { readSettings, type Settings } from './settings';

/** All that decides the prompt, apart from the text of the files. */
export interface SetUp {
  /** The workspace's, from which paths are shown. */
  readonly folder: string;
  readonly cwd: string;
  readonly home: string;
  /** `.gemini` in that home. */
  readonly userFolder: string;
  readonly env: Environment;
  readonly settings: Settings;
  readonly isTrusted: boolean;
  /** The working folder, then the included ones. */
  readonly workspaceFolders: readonly string[];
  /** The files that the agent has read, in order. */
  readonly reads: readonly string[];
  /** Set when only these are used. */
  readonly extensions?: readonly string[];
  readonly model?: string;
}

function includedBySettings(
  host: Host,
  { cwd, home, settings }: Pick<SetUp, 'cwd' | 'home' | 'settings'>,
  findings: Finding[],
): string[] {
  return settings.includeDirectories.flatMap(({ name, origin }) => {
    const folder = resolveUserPath(host, cwd, name, home);
    if (!origin || mayFollow(host, origin.path, folder)) return [folder];
    findings.push(invalidConfig(origin, `This folder is not included: ${NOT_FOLLOWED}.`));
    return [];
  });
}

export function readSetUp(host: Host, folder: string, launch: Launch, findings: Finding[]): SetUp {
  const options = optionsOf(launch);
  const cwd = workingFolderOf(host, folder, launch);
  const isTrusted = options.trusted ?? true;

  const { isInFile, ...origin } = launch.locateOption('env');
  const chosenEnv = launchEnvironment(host, options.env, isInFile ? origin : undefined);
  const atLaunch = confined(host, chosenEnv, PLACE_VARIABLES, findings, cwd);
  const home = homeOf(host, atLaunch, cwd);
  const userFolder = host.path.join(home, DOT_FOLDER);
  const searched = [...(isTrusted ? ancestors(host, cwd) : []), home];
  const env = withDotEnv(
    host,
    atLaunch,
    searched.flatMap((each) => [host.path.join(each, DOT_FOLDER), each]),
  );

  const { overrides, defaults } = systemSettingsOf(host, atLaunch, cwd);
  const own = [...(isTrusted ? [host.path.join(cwd, DOT_FOLDER)] : []), userFolder];
  const layers = [overrides, ...own.map((each) => host.path.join(each, 'settings.json')), defaults];
  const settings = readSettings(host, layers, env, findings);

  const resolved = (name: string, paths: readonly string[] = []): string[] =>
    paths.map((path) => launch.resolveOption(name, path));
  const included = [
    ...includedBySettings(host, { cwd, home, settings }, findings),
    ...resolved('includeDirectories', options.includeDirectories),
  ];
  const { activeFile } = options;
  return {
    folder,
    cwd,
    home,
    userFolder,
    env,
    settings,
    isTrusted,
    workspaceFolders: [...new Set([cwd, ...included.filter((each) => isFolder(host, each))])],
    reads: [
      ...resolved('reads', options.reads),
      ...resolved(ACTIVE_FILE_OPTION, activeFile ? [activeFile] : []),
    ],
    extensions: options.extensions,
    model: options.model || env('GEMINI_MODEL')?.value || settings.model,
  };
}
