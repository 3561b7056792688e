import type { FileReader, Host } from '../host';
import { remember } from '../text/remember';
import { ignoreFileIn, isIgnored, type IgnoreFile } from './git-ignore';
import { ancestors, gitRootOf, isWithin } from './paths';

/** `near` is quick enough to keep up with typing. */
export const REACHES = {
  near: { depth: 3, folders: 2000 },
  deep: { depth: Infinity, folders: 50_000 },
};

/** Nobody starts an agent in a dependency, or in a folder such as its own settings. */
export const isOffLimits = (name: string): boolean =>
  name.startsWith('.') || name === 'node_modules';

/** The folders below `root`, nearest first, but for those that git ignores and inner repositories. */
export function projectFolders(host: Host, root: string, reach = REACHES.near): string[] {
  const top = gitRootOf(host, root);
  const outer = ancestors(host, root)
    .filter((folder) => folder !== root && top !== undefined && isWithin(host, top, folder))
    .flatMap((folder) => ignoreFileIn(host, folder));
  // Whoever opens an ignored folder wants what is in it.
  const inherited: readonly IgnoreFile[] = isIgnored(host, outer.reverse(), root, true)
    ? []
    : outer;
  const isForeign = (folder: string): boolean =>
    top !== undefined && host.files.list(folder).some(({ name }) => name === '.git');

  const queue = [{ folder: root, depth: 0, above: inherited }];
  for (const { folder, depth, above } of queue) {
    if (depth === reach.depth) break;
    const inner = host.files
      .list(folder)
      .filter(({ name, kind }) => kind === 'folder' && !isOffLimits(name));
    const ignoreFiles = inner.length > 0 ? [...above, ...ignoreFileIn(host, folder)] : above;
    for (const { name } of inner) {
      const path = host.path.join(folder, name);
      if (
        queue.length > reach.folders ||
        isIgnored(host, ignoreFiles, path, true) ||
        isForeign(path)
      )
        continue;
      queue.push({ folder: path, depth: depth + 1, above: ignoreFiles });
    }
  }
  return queue.slice(1).map(({ folder }) => folder);
}

const searchesWith = remember<FileReader['list'], Map<string, readonly string[]>>(() => new Map());

/** The near ones that hold one of the names. Typing changes no listing, so this is searched once. */
export function subfoldersHolding(
  host: Host,
  root: string,
  names: readonly string[],
): readonly string[] {
  const [searches, key] = [searchesWith(host.files.list), JSON.stringify([root, names])];
  const found =
    searches.get(key) ?? projectFolders(host, root).filter((each) => holdsAny(host, each, names));
  searches.set(key, found);
  return found;
}

/** By exact name: docs/agents.md is far more often a page about agents than a misspelling. */
export const holdsAny = (host: Host, folder: string, names: readonly string[]): boolean =>
  host.files.list(folder).some(({ name }) => names.includes(name));
