// The usual answers in a `Discovery`: which release and settings it is for, and its facts.
import { displayPath } from '../base/files/paths';
import { listOf } from '../base/text/wording';
import type { InputFile } from '../model/assembly';
import type { Discovery, Release } from '../contract/harness';
import type { Launch } from '../contract/launch';
import type { DiscoveryContext } from './context';

export const SEMANTIC_VERSION = /^\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?$/;

/** For a harness that was checked against one release. */
export function soleRelease(checked: string, { version = checked }: Launch): Release {
  const reason =
    version === checked
      ? 'the only release checked'
      : `chosen by you; only ${checked} was checked, and this one may differ`;
  return { version, reason, isGuess: false };
}

/** For settings that are merged from several files, the weakest first. */
export function mergedConfig(
  paths: readonly string[],
  shown: (path: string) => string,
): Discovery['config'] {
  if (paths.length === 0) return { reason: 'no settings file is read' };
  const weaker = paths.slice(0, -1);
  return {
    path: paths.at(-1),
    weaker,
    reason:
      weaker.length > 0 ? `merged over ${listOf(weaker.map(shown))}` : 'the only settings file',
  };
}

/** A fact for each label that has a value. */
export const factsOf = (values: Record<string, string | undefined>): Discovery['facts'] =>
  Object.entries(values).flatMap(([label, value]) => (value === undefined ? [] : { label, value }));

/** The working folder, by a path that starts with the workspace's own name. */
export const workingFolderName = ({ host, folder, cwd }: DiscoveryContext): string =>
  displayPath(host, host.path.dirname(folder), cwd);

/** Any other file is private, so its text is not offered a place in the repository. */
export const docsFolderFor = (
  { host, folder }: Pick<DiscoveryContext, 'host' | 'folder'>,
  { scope }: InputFile,
): string | undefined => (scope === 'project' ? host.path.join(folder, 'docs') : undefined);
