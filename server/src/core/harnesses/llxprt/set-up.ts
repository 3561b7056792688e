import { gitRootOf, isFolder, mayFollow, NOT_FOLLOWED, resolveUserPath } from '../../files/paths';
import { invalidConfig, type Finding } from '../../finding';
import type { Launch } from '../../harness';
import type { Host } from '../../host';
import type { Location } from '../../model';
import { nodeAt, stringOf } from '../../text/json';
import { optionsOf } from './options';
import { findPlaces, type Places } from './places';
import { ephemeralIn, readProfile } from './profile';
import { isInstalled } from './prompts/manifest';
import { STOCK_TOOLS } from './prompts/names';
import { readSettings, type Settings } from './settings';

/** All that decides the prompt, apart from the text of the files. */
export interface SetUp extends Places {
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
  readonly findings: readonly Finding[];
}

function includedFolders(
  host: Host,
  launch: Launch,
  { cwd, settings }: Pick<SetUp, 'cwd' | 'settings'>,
  findings: Finding[],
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

const hasSavedSubagent = (host: Host, config: string): boolean =>
  host.files.list(host.path.join(config, 'subagents')).some(({ name }) => name.endsWith('.json'));

export function readSetUp(host: Host, folder: string, launch: Launch): SetUp {
  const findings: Finding[] = [];
  const options = optionsOf(launch);
  const places = findPlaces(host, folder, launch, findings);
  const { cwd, config, prompts, env } = places;
  const isTrusted = options.trusted ?? true;
  const layers = isTrusted ? [host.path.join(cwd, '.llxprt'), config] : [config];
  const settings = readSettings(host, layers, env, findings);

  const profileName = options.profile ? { name: options.profile } : settings.defaultProfile;
  const profile = profileName && readProfile(host, config, profileName, findings);
  const ephemeral = (key: string): unknown => options.ephemeral?.[key] ?? ephemeralIn(profile, key);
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
    ...places,
    settings,
    provider: provider ?? 'unconfigured',
    model: model ?? 'placeholder-model',
    includeDirectories: includedFolders(host, launch, { cwd, settings }, findings),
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
    findings,
  };
}
