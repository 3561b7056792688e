import { displayPath } from '../../files/paths';
import type { Finding } from '../../finding';
import type { Host } from '../../host';
import type { Invocation } from './invocation';
import { faultsOf, firstPromptKey, settingIn } from './keys';
import { argumentLayers, fileLayer, isLayer, machineLayers, type Layer } from './layers';
import {
  chainOf,
  CONFIG_NAME,
  DEFAULT_MARKERS,
  FOLDER_NAME,
  isUserFolder,
  OWN_NAMES,
  repositoryOf,
} from './locations';
import { trustOf, type Trust } from './trust';

/** What the arguments and the config files settle between them. */
export interface Config extends Invocation {
  readonly layers: readonly Layer[];
  readonly root: string;
  /** From `root` down to the working folder. */
  readonly chain: readonly string[];
  /** What is looked for in each of those, in order. */
  readonly names: readonly string[];
  readonly trust?: Trust;
  readonly findings: readonly Finding[];
  /** A path as the user would say it: from the project's root, or from `~`. */
  readonly shown: (path: string) => string;
}

/** A fallback that is a path, and not a bare name, is passed over. */
export function namesIn(layers: readonly Layer[]): string[] {
  const fallbacks = (settingIn(layers, 'project_doc_fallback_filenames')?.value ?? [])
    .map((name) => name.trim())
    .filter((name) => !/^\.{0,2}$|[\\/\0]/.test(name));
  return [...new Set([...OWN_NAMES, ...fallbacks])];
}

/** Silent when the file sets nothing that bears on the prompt. */
function ignoredForTrust(layer: Layer, userConfig: string, project: string): Finding[] {
  const first = firstPromptKey(layer);
  if (!first) return [];
  const { path, span } = first.node;
  const message = `${first.key} is not applied: Codex reads a project's ${CONFIG_NAME} only once the project is trusted. Trust it in Codex, or set trust_level = "trusted" under [projects.${JSON.stringify(project)}] in ${userConfig}.`;
  return [{ code: 'not-loaded', severity: 'warning', path, span, message }];
}

export function readConfig(host: Host, invocation: Invocation): Config {
  const { cwd, codexHome } = invocation;
  const machine = machineLayers(host, invocation);
  const given = argumentLayers(invocation);
  // A project cannot move its own root, nor vouch for its own config.
  const outer = [...machine.filter(isLayer), ...given];
  const markers = settingIn(outer, 'project_root_markers')?.value ?? DEFAULT_MARKERS;
  const chain = chainOf(host, cwd, markers);
  const [root = cwd] = chain;
  const repository = repositoryOf(host, cwd);
  const shown = (path: string): string => displayPath(host, root, path);

  const userConfig = shown(host.path.join(codexHome, CONFIG_NAME));
  const project = chain.flatMap((folder) => {
    const own = host.path.join(folder, FOLDER_NAME);
    if (isUserFolder(host, codexHome, own)) return [];
    const read = fileLayer(host, 'project', host.path.join(own, CONFIG_NAME));
    if (trustOf(host, outer, [folder, root, repository])?.value === 'trusted') return read;
    return read.flatMap((each) => (isLayer(each) ? ignoredForTrust(each, userConfig, root) : each));
  });

  const read = [...machine, ...project, ...given];
  const layers = read.filter(isLayer);
  return {
    ...invocation,
    layers,
    root,
    chain,
    names: namesIn(layers),
    trust: trustOf(host, layers, [cwd, repository]),
    findings: read.flatMap((each) => (isLayer(each) ? faultsOf(each) : each)),
    shown,
  };
}
