// Which folders below the opened one are worth a look for instruction files or workspaces.
import { memoize } from '../memoize';
import { ignoreFilesAbove, ignoreTestBelow, isIgnored } from './git-ignore';
import type { FileReader, Host } from './host';
import { gitRootOf } from './paths';
import { isHidden, walkFolders, type Walk } from './walk';

/** `near` is quick enough to keep up with typing. */
export const REACHES = {
  near: { depth: 3, folders: 2000 },
  deep: { depth: Infinity, folders: 50_000 },
};

/** Nobody starts an agent in a dependency, or in a folder such as its own settings. */
export const isOffLimits = (name: string): boolean => isHidden(name) || name === 'node_modules';

/** The folders below `root`, nearest first, but for those that git ignores and inner repositories. */
export function projectFolders(host: Host, root: string, reach = REACHES.near): string[] {
  const top = gitRootOf(host, root);
  const outer = top === undefined ? [] : ignoreFilesAbove(host, root, top);
  // Whoever opens an ignored folder wants what is in it.
  const ignores = ignoreTestBelow(host, root, isIgnored(host, outer, root, true) ? [] : outer);
  const isForeign = (folder: string): boolean =>
    top !== undefined && holdsAny(host, folder, ['.git']);
  return walkFolders(host, root, {
    maxDepth: reach.depth,
    maxFolders: reach.folders + 1,
    skips: (name, parent) =>
      isOffLimits(name) || ignores(parent, name, true) || isForeign(host.path.join(parent, name)),
  }).paths.slice(1);
}

interface Bounds {
  /** Whether there is no need to look below that subfolder. */
  readonly isFinal: (folder: string) => boolean;
  /** Hidden folders are passed over, but for those whose name begins with this. */
  readonly hiddenPrefix?: string;
}

/** The folders near the top of `root` in which a workspace may lie, nearest first, ignored or not. */
export const subfoldersOf = (
  host: Host,
  root: string,
  { isFinal, hiddenPrefix }: Bounds,
): string[] =>
  walkFolders(host, root, {
    maxDepth: REACHES.near.depth,
    maxFolders: REACHES.near.folders,
    skips: (name) => isOffLimits(name) && !(hiddenPrefix && name.startsWith(hiddenPrefix)),
    isFinal,
  }).paths.slice(1);

/** The folders at any depth below `root`, ignored or not, that hold one of `names` in any case. */
export function foldersHolding(host: Host, root: string, names: readonly string[]): Walk {
  const wanted = new Set(names.map((name) => name.toLowerCase()));
  const holds = (folder: string): boolean =>
    host.files.list(folder).some(({ name }) => wanted.has(name.toLowerCase()));
  const { paths, isComplete } = walkFolders(host, root, { skips: isOffLimits });
  return { paths: paths.slice(1).filter(holds), isComplete };
}

const searchesWith = memoize<FileReader['list'], Map<string, readonly string[]>>(() => new Map());

/** Typing changes no listing, so the search that `terms` stand for is made once. */
export function searchOnce(
  host: Host,
  terms: readonly unknown[],
  search: () => readonly string[],
): readonly string[] {
  const [searches, key] = [
    searchesWith(host.files.list),
    JSON.stringify([host.untrustedRoot, terms]),
  ];
  const found = searches.get(key) ?? search();
  searches.set(key, found);
  return found;
}

/** The near ones that hold one of the names. */
export const subfoldersHolding = (
  host: Host,
  root: string,
  names: readonly string[],
): readonly string[] =>
  searchOnce(host, [root, names], () =>
    projectFolders(host, root).filter((each) => holdsAny(host, each, names)),
  );

/** By exact name: docs/agents.md is far more often a page about agents than a misspelling. */
export const holdsAny = (host: Host, folder: string, names: readonly string[]): boolean =>
  host.files.list(folder).some(({ name }) => names.includes(name));
