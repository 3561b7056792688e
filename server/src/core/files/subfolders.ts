import type { Host } from '../host';
import { isOffLimits, REACHES } from './project-folders';

interface Bounds {
  /** Whether there is no need to look below that subfolder. */
  readonly isFinal: (folder: string) => boolean;
  /** Hidden folders are passed over, but for those whose name begins with this. */
  readonly hiddenPrefix?: string;
}

/** The folders near the top of `root` in which a workspace may lie, nearest first, ignored or not. */
export function subfoldersOf(host: Host, root: string, bounds: Bounds): string[] {
  const { isFinal, hiddenPrefix } = bounds;
  const isSkipped = (name: string): boolean =>
    isOffLimits(name) && !(hiddenPrefix && name.startsWith(hiddenPrefix));
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    if (depth === REACHES.near.depth || (depth > 0 && isFinal(folder))) continue;
    for (const { name, kind } of host.files.list(folder)) {
      if (kind === 'folder' && !isSkipped(name) && queue.length < REACHES.near.folders) {
        queue.push({ folder: host.path.join(folder, name), depth: depth + 1 });
      }
    }
  }
  return queue.slice(1).map(({ folder }) => folder);
}
