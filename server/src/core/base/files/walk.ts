// The one bounded walk of folders. A search picks its files from the folders that this gives.
import { memoize } from '../memoize';
import { MAX_FILES, type FolderItem, type Host } from './host';
import { isFolder, mayFollow, realPathOf } from './paths';

export interface Walk {
  readonly paths: readonly string[];
  /** False when it stopped at its limit. */
  readonly isComplete: boolean;
}

interface WalkRules {
  /** The root is at depth 0. */
  readonly maxDepth?: number;
  /** With the root. `MAX_FILES` by default. */
  readonly maxFolders?: number;
  /** Each real folder is then given once, and none that leads out of an untrusted workspace. */
  readonly followsLinks?: boolean;
  /** Whether to leave out that subfolder, with all that is below it. */
  readonly skips?: (name: string, parent: string) => boolean;
  /** Whether to look no further below that subfolder. */
  readonly isFinal?: (folder: string) => boolean;
}

export const isHidden = (name: string): boolean => name.startsWith('.');

/** Whether that item of `parent` is a folder, or a link to one. */
export const leadsToFolder = (host: Host, parent: string, { name, kind }: FolderItem): boolean =>
  kind === 'folder' || (kind === 'link' && isFolder(host, host.path.join(parent, name)));

/** A listing keeps its identity until the disk changes, so a keystroke sifts none again. */
const withoutFiles = memoize((listing: readonly FolderItem[]) =>
  listing.filter(({ kind }) => kind !== 'file'),
);

/** The root and the folders below it, nearest first. */
export function walkFolders(host: Host, root: string, rules: WalkRules = {}): Walk {
  const { maxDepth = Infinity, maxFolders = MAX_FILES, followsLinks, skips, isFinal } = rules;
  const entered = new Set<string>();
  function mayEnter(folder: string): boolean {
    if (!followsLinks) return true;
    const realPath = realPathOf(host, folder);
    if (entered.has(realPath) || !mayFollow(host, folder, folder)) return false;
    entered.add(realPath);
    return true;
  }

  // A map's iterator takes in the entries that are added on the way, so this is the queue too.
  const depths = new Map<string, number>(mayEnter(root) ? [[root, 0]] : []);
  for (const [folder, depth] of depths) {
    if (depth >= maxDepth || (depth > 0 && isFinal?.(folder))) continue;
    for (const item of withoutFiles(host.files.list(folder))) {
      const isInner = followsLinks ? leadsToFolder(host, folder, item) : item.kind === 'folder';
      if (!isInner || skips?.(item.name, folder)) continue;
      const path = host.path.join(folder, item.name);
      if (!mayEnter(path)) continue;
      if (depths.size >= maxFolders) return { paths: [...depths.keys()], isComplete: false };
      depths.set(path, depth + 1);
    }
  }
  return { paths: [...depths.keys()], isComplete: true };
}

/** Every file below the root, hidden or in a linked folder too, among `MAX_FILES` entries. */
export function filesBelow(host: Host, root: string): Walk {
  const paths: string[] = [];
  let entries = 0;
  const folders = walkFolders(host, root, { followsLinks: true });
  for (const folder of folders.paths) {
    for (const item of host.files.list(folder)) {
      if (++entries > MAX_FILES) return { paths, isComplete: false };
      if (!leadsToFolder(host, folder, item)) paths.push(host.path.join(folder, item.name));
    }
  }
  return { paths, isComplete: folders.isComplete };
}
