import type { Host } from '../../base/files/host';
import {
  displayPath,
  gitRootOf,
  isFolder,
  mayFollow,
  NOT_FOLLOWED,
  resolveUserPath,
} from '../../base/files/paths';
import { nodeAt, stringOf, type JsonNode } from '../../base/syntax/json';
import type { Location } from '../../base/text/spans';
import { readObject } from '../../config/config-file';
import { UserConfigError } from '../../config/user-config-error';
import type { Launch } from '../../contract/launch';
import { invalidConfig } from '../../model/finding';
import { discoveryContext, type DiscoveryContext } from '../../toolkit/context';
import type { Named } from '../gemini-cli/forks';
import { findPlaces, type Places } from './locations';
import { optionsOf } from './options';
import { readSettings, type Settings } from './settings';
import { isInstalled } from './stock/manifest';
import { STOCK_TOOLS } from './stock/names';

/** What LLxprt calls the model until one is chosen. */
export const NO_MODEL = 'placeholder-model';

/** All that decides the prompt, apart from the text of the files. */
export interface LaunchState extends DiscoveryContext, Places {
  readonly settings: Settings;
  readonly provider: string;
  readonly model: string;
  readonly includeDirectories: readonly string[];
  readonly isTrusted: boolean;
  readonly isInteractive: boolean;
  readonly repository?: string;
  readonly sandbox: 'macos-seatbelt' | 'generic' | 'none';
  readonly hasIde: boolean;
  readonly tools: readonly string[];
  readonly hasToolPrompts: boolean;
  readonly hasFolderStructure: boolean;
  readonly isAllMemoryCore: boolean;
  readonly delegation: 'off' | 'sync' | 'async';
  readonly mcp: { readonly text: string; readonly origin: Location };
  readonly caveats: readonly string[];
}

function includedFolders(
  { host, cwd, findings }: DiscoveryContext,
  launch: Launch,
  settings: Settings,
): string[] {
  const fromSettings = settings.includeDirectories.flatMap(({ name, origin }) => {
    const folder = resolveUserPath(host, cwd, name);
    if (!origin || mayFollow(host, origin.path, folder)) return [folder];
    findings.push(invalidConfig(origin, `This folder is not included: ${NOT_FOLLOWED}.`));
    return [];
  });
  const chosen = (optionsOf(launch).includeDirectories ?? []).map((folder) =>
    launch.resolveOption('includeDirectories', folder),
  );
  return [...new Set([...fromSettings, ...chosen])].filter(
    (folder) => folder !== cwd && isFolder(host, folder),
  );
}

/** The saved profile of that name. One with no origin was chosen by the option. */
function readProfile(
  { host, findings }: DiscoveryContext,
  config: string,
  { name, origin }: Named,
): JsonNode | undefined {
  const folder = host.path.join(config, 'profiles');
  const path = host.path.join(folder, `${name}.json`);
  if (host.path.dirname(path) === folder && host.files.stat(path)) {
    return readObject(host, path, findings);
  }
  const message = `There is no profile of that name in ${folder}.`;
  if (!origin) throw new UserConfigError(['options', 'profile'], message);
  findings.push(invalidConfig(origin, message));
  return undefined;
}

const hasSavedSubagent = (host: Host, config: string): boolean =>
  host.files.list(host.path.join(config, 'subagents')).some(({ name }) => name.endsWith('.json'));

export function readLaunch(host: Host, folder: string, launch: Launch): LaunchState {
  const context = discoveryContext(host, folder, launch);
  const { cwd, findings } = context;
  const options = optionsOf(launch);
  const places = findPlaces(context, launch);
  const { config, prompts, env } = places;
  const isTrusted = options.trusted ?? true;
  const layers = isTrusted ? [host.path.join(cwd, '.llxprt'), config] : [config];
  const settings = readSettings(host, layers, env, findings);

  const profileName = options.profile ? { name: options.profile } : settings.defaultProfile;
  const profile = profileName && readProfile(context, config, profileName);
  const ephemeral = (key: string): unknown =>
    options.ephemeral?.[key] ?? nodeAt(profile, 'ephemeralSettings', key)?.value;
  const provider = options.provider || stringOf(nodeAt(profile, 'provider'));
  const model = options.model || stringOf(nodeAt(profile, 'model'));

  const tools = options.tools ?? (isInstalled(host, prompts) ? STOCK_TOOLS : []);
  const hasToolPrompts = ephemeral('enable-tool-prompts') === true;
  const hasSubagent = options.subagents
    ? options.subagents.length > 0
    : hasSavedSubagent(host, config);
  const delegates = hasSubagent && tools.includes('task') && tools.includes('list_subagents');
  const isAsync = settings.allowsAsyncSubagents && ephemeral('subagents.async.enabled') !== false;
  const sandbox = env('SANDBOX')?.value;

  const caveats = [
    !(provider && model) &&
      'The provider and the model are chosen at run time. Set them, or a profile, to see their prompt files.',
    !options.tools &&
      (hasToolPrompts || hasSubagent) &&
      `The enabled tools are not known, so ${tools.length > 0 ? 'the stock ones' : 'none'} are assumed. The option tools sets them.`,
    settings.asksForTrust &&
      options.trusted === undefined &&
      'folderTrust is on, and this folder is assumed to be trusted.',
  ];
  return {
    ...context,
    ...places,
    shown: (path) => displayPath(host, cwd, path),
    settings,
    provider: provider ?? 'unconfigured',
    model: model ?? NO_MODEL,
    includeDirectories: includedFolders(context, launch, settings),
    isTrusted,
    isInteractive: options.interactive ?? true,
    repository: gitRootOf(host, cwd),
    sandbox: sandbox === 'sandbox-exec' ? 'macos-seatbelt' : sandbox ? 'generic' : 'none',
    hasIde: env('IDE_COMPANION')?.value === 'true',
    tools,
    hasToolPrompts,
    hasFolderStructure: ephemeral('include-folder-structure') === true,
    isAllMemoryCore: ephemeral('model.allMemoriesAreCore') === true,
    delegation: !delegates ? 'off' : isAsync ? 'async' : 'sync',
    mcp: { text: options.mcpInstructions ?? '', origin: launch.locateOption('mcpInstructions') },
    caveats: caveats.filter((caveat) => typeof caveat === 'string'),
  };
}
