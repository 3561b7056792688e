import type { Host } from '../host';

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
