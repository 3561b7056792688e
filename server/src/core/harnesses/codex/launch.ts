import type { Host } from '../../base/files/host';
import { displayPath, isFolder, mayFollow, NOT_FOLLOWED } from '../../base/files/paths';
import { readToml } from '../../config/config-file';
import { UserConfigError } from '../../config/user-config-error';
import type { Launch } from '../../contract/launch';
import type { DiscoveryContext } from '../../toolkit/context';
import { parseArguments } from '../../toolkit/flags';
import { valuesOf } from '../../toolkit/options';
import { fileLayer, isLayer, type SettingsLayer } from '../../toolkit/settings';
import { DEFAULT_MODEL } from './builtins';
import {
  chainOf,
  codexHomeOf,
  CONFIG_NAME,
  DEFAULT_MARKERS,
  FOLDER_NAME,
  isUserFolder,
  repositoryOf,
} from './locations';
import { OPTIONS } from './options';
import {
  argumentLayer,
  configKey,
  faultsOf,
  idleKeys,
  ignoredForTrust,
  machineLayers,
  namesIn,
} from './settings';
import { trustOf, type Trust } from './trust';

/** The flags that shape the prompt. Others are passed over. */
const LETTERS = { '--cd': 'C', '--config': 'c', '--model': 'm', '--profile': 'p' };
const FLAGS = ['--cd', '--config', '--model', '--profile'] as const;

/** What the arguments and the config files settle between them. Paths are shown from `root`. */
export interface LaunchContext extends DiscoveryContext {
  readonly codexHome: string;
  readonly layers: readonly SettingsLayer[];
  /** The project's configs that apply once the user trusts it. */
  readonly awaitingTrust: readonly SettingsLayer[];
  readonly root: string;
  readonly markers: readonly string[];
  /** From `root` down to the working folder. */
  readonly chain: readonly string[];
  /** What is looked for in each of those, in order. */
  readonly names: readonly string[];
  readonly trust?: Trust;
  readonly model: string;
}

const badArguments = (fault: string): UserConfigError =>
  new UserConfigError(['options', 'args'], `The option args is not used: ${fault}.`);

export function userFolderOf(host: Host, cwd: string, launch: Launch): string {
  const chosen = valuesOf(OPTIONS, launch).env?.CODEX_HOME;
  return chosen ? launch.resolveOption('env', chosen) : codexHomeOf(host, cwd);
}

function readArguments(
  { host, cwd: start }: DiscoveryContext,
  launch: Launch,
): { cwd: string; profile?: string; overrides: SettingsLayer[] } {
  const { args = [] } = valuesOf(OPTIONS, launch);
  const { values, unfinished } = parseArguments(args, FLAGS, LETTERS);
  if (unfinished) throw badArguments(`${unfinished} needs a value`);
  const config = values['--config'] ?? [];
  const [cd, , model, profile] = FLAGS.map((flag) => values[flag]?.at(-1));
  const { path, span } = launch.locateOption('args');
  const cwd = host.path.resolve(start, cd ?? '');
  if (cd !== undefined && !mayFollow(host, path, cwd)) throw badArguments(NOT_FOLLOWED);
  if (cd !== undefined && !isFolder(host, cwd)) throw badArguments(`${cwd} is not a folder`);
  if (/[\\/]/.test(profile ?? '')) throw badArguments('--profile takes a name, not a path');
  if (config.some((each) => !each.includes('='))) throw badArguments('--config takes key=value');
  const overrides = model === undefined ? config : [...config, `model=${JSON.stringify(model)}`];
  return { cwd, profile, overrides: overrides.map((each) => argumentLayer(each, { path, span })) };
}

export function resolveLaunch(context: DiscoveryContext, launch: Launch): LaunchContext {
  const { host } = context;
  const { cwd, profile, overrides } = readArguments(context, launch);
  const codexHome = userFolderOf(host, context.cwd, launch);
  const machine = machineLayers(host, codexHome, profile);
  // A project cannot move its own root, nor vouch for its own config.
  const outer = [...machine.filter(isLayer), ...overrides];
  const markers = configKey(outer, 'project_root_markers')?.value ?? DEFAULT_MARKERS;
  const chain = chainOf(host, cwd, markers);
  const [root = cwd] = chain;
  const repository = repositoryOf(host, cwd);
  const shown = (path: string): string => displayPath(host, root, path);

  const userConfig = shown(host.path.join(codexHome, CONFIG_NAME));
  const awaitingTrust: SettingsLayer[] = [];
  const project = chain.flatMap((folder) => {
    const own = host.path.join(folder, FOLDER_NAME);
    if (isUserFolder(host, codexHome, own)) return [];
    const read = fileLayer(host, 'project', host.path.join(own, CONFIG_NAME), readToml);
    if (trustOf(host, outer, [folder, root, repository])?.value === 'trusted') return read;
    awaitingTrust.push(...read.filter(isLayer));
    return read.flatMap((each) =>
      isLayer(each) ? [...ignoredForTrust(each, userConfig, root), ...idleKeys(each)] : each,
    );
  });

  const read = [...machine, ...project, ...overrides];
  const layers = read.filter(isLayer);
  return {
    host,
    folder: context.folder,
    cwd,
    findings: read.flatMap((each) => (isLayer(each) ? faultsOf(each) : each)),
    shown,
    codexHome,
    layers,
    awaitingTrust,
    root,
    markers,
    chain,
    names: namesIn(layers),
    trust: trustOf(host, layers, [cwd, repository]),
    model: configKey(layers, 'model')?.value ?? DEFAULT_MODEL,
  };
}
