import type { FileReader, Host } from '../host';
import { remember } from '../text/remember';

const SEARCH_DEPTH = 3;
const MAX_FOLDERS_SEARCHED = 2000;

interface Bounds {
  /** Whether there is no need to look below that subfolder. */
  readonly isFinal: (folder: string) => boolean;
  /** Hidden folders are passed over, but for those whose name begins with this. */
  readonly hiddenPrefix?: string;
}

/** The folders near the top of `root` in which a workspace may lie, nearest first. */
export function subfoldersOf(host: Host, root: string, bounds: Bounds): string[] {
  const { isFinal, hiddenPrefix } = bounds;
  const isSkipped = (name: string): boolean =>
    name === 'node_modules' ||
    (name.startsWith('.') && !(hiddenPrefix && name.startsWith(hiddenPrefix)));
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    if (depth === SEARCH_DEPTH || (depth > 0 && isFinal(folder))) continue;
    for (const { name, kind } of host.files.list(folder)) {
      if (kind === 'folder' && !isSkipped(name) && queue.length < MAX_FOLDERS_SEARCHED) {
        queue.push({ folder: host.path.join(folder, name), depth: depth + 1 });
      }
    }
  }
  return queue.slice(1).map(({ folder }) => folder);
}

/** Whether the folder has an entry with one of these names, in any letter case. */
export function holdsAny(host: Host, folder: string, names: readonly string[]): boolean {
  const wanted = names.map((name) => name.toLowerCase());
  return host.files.list(folder).some(({ name }) => wanted.includes(name.toLowerCase()));
}

const searchesWith = remember<FileReader['list'], Map<string, readonly string[]>>(() => new Map());

/** Those of them that hold one of the names. Typing changes no listing, so this is searched once. */
export function subfoldersHolding(
  host: Host,
  root: string,
  names: readonly string[],
): readonly string[] {
  const [searches, key] = [searchesWith(host.files.list), JSON.stringify([root, names])];
  const found =
    searches.get(key) ??
    subfoldersOf(host, root, { isFinal: () => false }).filter((each) =>
      holdsAny(host, each, names),
    );
  searches.set(key, found);
  return found;
}
