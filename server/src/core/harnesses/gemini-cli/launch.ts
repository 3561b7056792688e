import {
  ancestors,
  isFolder,
  mayFollow,
  NOT_FOLLOWED,
  resolveUserPath,
} from '../../base/files/paths';
import { invalidConfig } from '../../model/finding';
import type { Launch } from '../../contract/launch';
import type { DiscoveryContext } from '../../toolkit/context';
import {
  confined,
  launchEnvironment,
  withDotEnv,
  type Environment,
} from '../../toolkit/environment';
import { valuesOf } from '../../toolkit/options';
import { filesRead } from '../../toolkit/working-folder';
import { DOT_FOLDER, homeOf, PLACE_VARIABLES, systemSettingsOf } from './locations';
import { OPTIONS } from './options';
import { readSettings, type Settings } from './settings';
import { trustOf, type Trust } from './trust';

/** All that decides the prompt, apart from the text of the files. */
export interface LaunchContext extends DiscoveryContext, Trust {
  readonly home: string;
  /** `.gemini` in that home. */
  readonly userFolder: string;
  readonly env: Environment;
  readonly settings: Settings;
  /** The working folder, then the included ones. */
  readonly workspaceFolders: readonly string[];
  /** The files that the agent has read, in order. */
  readonly reads: readonly string[];
  /** Set when only these are used. */
  readonly extensions?: readonly string[];
  readonly model?: string;
}

function includedBySettings(
  { host, cwd, findings }: DiscoveryContext,
  home: string,
  settings: Settings,
): string[] {
  return settings.includeDirectories.flatMap(({ name, origin }) => {
    const folder = resolveUserPath(host, cwd, name, home);
    if (!origin || mayFollow(host, origin.path, folder)) return [folder];
    findings.push(invalidConfig(origin, `This folder is not included: ${NOT_FOLLOWED}.`));
    return [];
  });
}

export function resolveLaunch(context: DiscoveryContext, launch: Launch): LaunchContext {
  const { host, cwd, findings } = context;
  const options = valuesOf(OPTIONS, launch);

  const { isInFile, ...origin } = launch.locateOption('env');
  const chosenEnv = launchEnvironment(host, options.env, isInFile ? origin : undefined);
  const atLaunch = confined(host, chosenEnv, PLACE_VARIABLES, findings, cwd);
  const home = homeOf(host, atLaunch, cwd);
  const userFolder = host.path.join(home, DOT_FOLDER);
  const { overrides, defaults } = systemSettingsOf(host, atLaunch, cwd);
  const layersWith = (...own: string[]): string[] => [
    overrides,
    ...own.map((each) => host.path.join(each, 'settings.json')),
    defaults,
  ];
  // A project has no say in whether it is trusted.
  const isChecked = (): boolean =>
    readSettings(host, layersWith(userFolder), atLaunch, []).checksTrust;
  const { isTrusted, decidedBy }: Trust =
    options.trusted === undefined
      ? trustOf(context, atLaunch, userFolder, isChecked)
      : { isTrusted: options.trusted, decidedBy: 'the option trusted' };
  const searched = [...(isTrusted ? ancestors(host, cwd) : []), home];
  const env = withDotEnv(
    host,
    atLaunch,
    searched.flatMap((each) => [host.path.join(each, DOT_FOLDER), each]),
  );

  const own = [...(isTrusted ? [host.path.join(cwd, DOT_FOLDER)] : []), userFolder];
  const settings = readSettings(host, layersWith(...own), env, findings);

  const included = [
    ...includedBySettings(context, home, settings),
    ...(options.includeDirectories ?? []).map((path) =>
      launch.resolveOption('includeDirectories', path),
    ),
  ];
  return {
    home,
    userFolder,
    env,
    settings,
    isTrusted,
    decidedBy,
    workspaceFolders: [...new Set([cwd, ...included.filter((each) => isFolder(host, each))])],
    reads: filesRead(launch),
    extensions: options.extensions,
    model: options.model || env('GEMINI_MODEL')?.value || settings.model,
    ...context,
  };
}
