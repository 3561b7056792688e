import type { Host } from '../host';
import { ignoreFileIn, isIgnored, type IgnoreFile } from './git-ignore';

export const MOST_PROJECT_FOLDERS = 50_000;

/** The folders below `root` at any depth, nearest first, but for hidden, ignored and installed ones. */
export function projectFolders(host: Host, root: string): string[] {
  const queue: { folder: string; above: readonly IgnoreFile[] }[] = [{ folder: root, above: [] }];
  for (const { folder, above } of queue) {
    const ignoreFiles = [...above, ...ignoreFileIn(host, folder)];
    for (const { name, kind } of host.files.list(folder)) {
      if (kind !== 'folder' || name.startsWith('.') || name === 'node_modules') continue;
      const path = host.path.join(folder, name);
      if (queue.length <= MOST_PROJECT_FOLDERS && !isIgnored(host, ignoreFiles, path, true)) {
        queue.push({ folder: path, above: ignoreFiles });
      }
    }
  }
  return queue.slice(1).map(({ folder }) => folder);
}
