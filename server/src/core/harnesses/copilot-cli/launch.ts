import { isFolder, resolveUserPath } from '../../base/files/paths';
import { UserConfigError } from '../../config/user-config-error';
import type { Launch } from '../../contract/launch';
import { invalidConfig } from '../../model/finding';
import type { DiscoveryContext } from '../../toolkit/context';
import { foldersUpTo } from '../../toolkit/detection';
import { launchEnvironment } from '../../toolkit/environment';
import { parseArguments } from '../../toolkit/flags';
import { locatedIn, type Located } from '../../toolkit/located';
import { valuesOf } from '../../toolkit/options';
import {
  fileLayer,
  filesOfLayers,
  isLayer,
  SETTING,
  settingIn,
  settingsIn,
} from '../../toolkit/settings';
import { filesRead } from '../../toolkit/working-folder';
import { SETTINGS_FILES, USER_FOLDER } from './locations';
import { OPTIONS } from './options';

const SWITCH = '--no-custom-instructions';

export interface LaunchContext extends DiscoveryContext {
  /** The git root, or else the working folder. */
  readonly root: string;
  /** The working folder, then each one above it as far as the root. */
  readonly chain: readonly string[];
  /** The root, then the working folder if that is another. */
  readonly ends: readonly string[];
  readonly userFolder: string;
  /** Those of COPILOT_CUSTOM_INSTRUCTIONS_DIRS. */
  readonly extraFolders: readonly string[];
  /** Those of `--add-dir`. */
  readonly addedFolders: readonly string[];
  /** The flag that turns the instruction files off, if it is given. */
  readonly disabledBy?: string;
  readonly disabledSkills: readonly string[];
  readonly agentFlag?: Located<string>;
  readonly model?: string;
  readonly maxPromptTokens?: number;
  /** The files that the agent views, in order. */
  readonly views: readonly string[];
  readonly settingsFiles: readonly string[];
}

export function resolveLaunch(context: DiscoveryContext, launch: Launch): LaunchContext {
  const { host, findings } = context;
  const { args = [], env: chosen = {}, calls = [] } = valuesOf(OPTIONS, launch);
  const flags = parseArguments(args, ['--add-dir', '--agent', '--model', '--C'], { '--C': 'C' });
  if (flags.unfinished) {
    const flag = flags.unfinished.replace('--C', '-C');
    findings.push(invalidConfig(launch.locateOption('args'), `${flag} needs a value.`));
  }
  // The launch decides whether a path in one of its options may be followed.
  const pathIn = (name: string, base: string, path: string): string =>
    launch.resolveOption(name, resolveUserPath(host, base, path));
  const moved = flags.values['--C']?.at(-1);
  const cwd = moved === undefined ? context.cwd : pathIn('args', context.cwd, moved);
  if (moved !== undefined && !isFolder(host, cwd))
    throw new UserConfigError(['options', 'args'], `-C names ${cwd}, which is not a folder.`);

  const env = launchEnvironment(host, chosen);
  const folderOf = (name: string, path: string): string =>
    Object.hasOwn(chosen, name) ? pathIn('env', cwd, path) : resolveUserPath(host, cwd, path);
  const home = env('COPILOT_HOME')?.value;
  const userFolder = home ? folderOf('COPILOT_HOME', home) : host.path.join(host.home, USER_FOLDER);
  const extra = env('COPILOT_CUSTOM_INSTRUCTIONS_DIRS')?.value.split(',') ?? [];
  const chain = foldersUpTo(host, cwd, ['.git']);
  const root = chain.at(-1) ?? cwd;

  const read = [
    host.path.join(userFolder, 'settings.json'),
    ...SETTINGS_FILES.map((name) => host.path.join(root, '.github', 'copilot', name)),
  ].flatMap((path) => fileLayer(host, undefined, path));
  findings.push(...read.filter((each) => 'code' in each));
  const layers = read.filter(isLayer);
  const called = calls.flatMap(({ tool, input }) =>
    tool === 'view' && input?.path ? launch.resolveOption('calls', input.path) : [],
  );
  return {
    ...context,
    cwd,
    root,
    chain,
    ends: [...new Set([root, cwd])],
    userFolder,
    extraFolders: extra.flatMap((path) =>
      path.trim() ? folderOf('COPILOT_CUSTOM_INSTRUCTIONS_DIRS', path.trim()) : [],
    ),
    addedFolders: flags.values['--add-dir']?.map((path) => pathIn('args', cwd, path)) ?? [],
    disabledBy: args.includes(SWITCH) ? SWITCH : undefined,
    disabledSkills: settingsIn(layers, 'disabledSkills', SETTING.strings, findings).flatMap(
      ({ value }) => value,
    ),
    agentFlag: locatedIn(launch, 'args', flags.values['--agent']?.at(-1)),
    model:
      flags.values['--model']?.at(-1) ||
      env('COPILOT_MODEL')?.value ||
      settingIn(layers, 'model', SETTING.string, findings)?.value,
    maxPromptTokens: Number(env('COPILOT_PROVIDER_MAX_PROMPT_TOKENS')?.value) || undefined,
    views: [...filesRead(launch), ...called].filter((path) => !isFolder(host, path)),
    settingsFiles: filesOfLayers(layers),
  };
}
