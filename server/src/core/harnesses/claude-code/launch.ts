import type { Launch } from '../../contract/launch';
import type { DiscoveryContext } from '../../toolkit/context';
import { parseArguments, readFlags } from '../../toolkit/flags';
import { locatedIn, type Located, type TextOrFile } from '../../toolkit/located';
import { valuesOf } from '../../toolkit/options';
import type { SettingsPlaces } from '../../toolkit/settings';
import { filesRead } from '../../toolkit/working-folder';
import { DEFAULT_MODEL } from './builtins';
import { OWN_FOLDER, userRootOf } from './locations';
import { OPTIONS } from './options';
import { repositoryOf, type Repository } from './repository';
import { readSettings, type Settings } from './settings';
import { isSet, splitNames } from './values';

const OWN_FLAGS = ['--append-system-prompt-file', '--model', '--system-prompt-file'] as const;
const LIST_FLAGS = ['--plugin-dir', '--disallowedTools', '--disallowed-tools'] as const;

/** How Claude Code is started, and what the agent then reads. */
export interface LaunchContext extends DiscoveryContext, SettingsPlaces {
  readonly settings: Settings;
  readonly repository: Repository;
  /** Only those whose instructions are read. */
  readonly addedFolders: readonly string[];
  /** All that `--add-dir` names. */
  readonly extraFolders: readonly string[];
  readonly pluginFolders: readonly string[];
  /** As permission rules name them, such as `Skill` or `Agent(Plan)`. */
  readonly deniedTools: ReadonlySet<string>;
  /** The flag that turns off the user's skills, commands and subagents. */
  readonly customisingDisabledBy?: string;
  /** Whether `--agent` or `--agents` changes the session in a way that is not shown. */
  readonly hasAgentFlag: boolean;
  readonly model: string;
  readonly replacement?: Located<TextOrFile>;
  readonly appended?: Located<TextOrFile>;
  /** The flag or variable that turns off instruction files and auto-memory. */
  readonly disabledBy?: string;
  readonly isBare: boolean;
  readonly movesMemorySection: boolean;
  readonly reads: readonly string[];
  readonly listing: Readonly<Record<string, readonly string[]>>;
}

export function resolveLaunch(context: DiscoveryContext, launch: Launch): LaunchContext {
  const { host, cwd } = context;
  const { args = [], listing = {} } = valuesOf(OPTIONS, launch);
  const flags = readFlags(context, launch, args, OWN_FLAGS);
  const repository = repositoryOf(host, cwd);
  const places = {
    userRoot: userRootOf(host, cwd),
    projectFolder: host.path.join(cwd, OWN_FOLDER),
    repositoryFolder: host.path.join(repository.main, OWN_FOLDER),
    sources: flags.sources,
    launchSettings: flags.settings(),
  };
  const settings = readSettings(context, places);

  function textOrFile(flag: '--system-prompt' | '--append-system-prompt'): TextOrFile | undefined {
    const [text, path] = [flags.value(flag), flags.value(`${flag}-file`)];
    if (path !== undefined) return { path: flags.resolve(path) };
    return text === undefined ? undefined : { text };
  }

  const readsAdded = isSet(host, 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD');
  const model = flags.value('--model') || host.env.ANTHROPIC_MODEL || settings.model;
  const { '--plugin-dir': plugins = [], ...denied } = parseArguments(args, LIST_FLAGS).values;
  const offFlag = ['--bare', '--safe-mode'].find((flag) => args.includes(flag));
  return {
    extraFolders: flags.addedFolders(),
    pluginFolders: plugins.map(flags.resolve),
    deniedTools: new Set([
      ...settings.deniedTools,
      ...Object.values(denied).flat().flatMap(splitNames),
      ...(args.includes('--disable-slash-commands') ? ['Skill'] : []),
    ]),
    customisingDisabledBy: offFlag,
    hasAgentFlag: args.some((each) => /^--agents?(?:=|$)/.test(each)),
    settings,
    repository,
    addedFolders: readsAdded ? flags.addedFolders() : [],
    model: model && model !== 'default' ? model : DEFAULT_MODEL,
    replacement: locatedIn(launch, 'args', textOrFile('--system-prompt')),
    appended: locatedIn(launch, 'args', textOrFile('--append-system-prompt')),
    disabledBy: offFlag ?? ['CLAUDE_CODE_DISABLE_CLAUDE_MDS'].find((name) => isSet(host, name)),
    isBare: args.includes('--bare'),
    movesMemorySection: args.includes('--exclude-dynamic-system-prompt-sections'),
    reads: filesRead(launch),
    listing,
    ...context,
    ...places,
  };
}
