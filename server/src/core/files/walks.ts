import { MAX_FILES, type Host } from '../host';
import { isFolder, mayFollow, realPathOf } from './paths';
import { isOffLimits } from './project-folders';

export interface Walk {
  readonly paths: readonly string[];
  /** False when it stopped at `MAX_FILES` entries. */
  readonly isComplete: boolean;
}

/** Every file below the folder, dot-files and the contents of linked folders included. */
export function filesBelow(host: Host, root: string): Walk {
  const paths: string[] = [];
  const entered = new Set<string>();
  const queue = [root];
  for (const folder of queue) {
    const realPath = realPathOf(host, folder);
    if (entered.has(realPath) || !mayFollow(host, folder, folder)) continue;
    entered.add(realPath);
    for (const { name, kind } of host.files.list(folder)) {
      if (paths.length + queue.length > MAX_FILES) return { paths, isComplete: false };
      const path = host.path.join(folder, name);
      if (kind === 'folder' || (kind === 'link' && isFolder(host, path))) queue.push(path);
      else paths.push(path);
    }
  }
  return { paths, isComplete: true };
}

/** The folders below `root` that hold one of `names`, leaving out dependencies and dot-folders. */
export function foldersHolding(host: Host, root: string, names: readonly string[]): Walk {
  const wanted = new Set(names.map((name) => name.toLowerCase()));
  const paths: string[] = [];
  const queue = [root];
  for (const [index, folder] of queue.entries()) {
    if (index === MAX_FILES) return { paths, isComplete: false };
    const items = host.files.list(folder);
    if (index > 0 && items.some(({ name }) => wanted.has(name.toLowerCase()))) paths.push(folder);
    for (const { name, kind } of items) {
      if (kind !== 'folder' || isOffLimits(name)) continue;
      if (queue.length <= MAX_FILES) queue.push(host.path.join(folder, name));
    }
  }
  return { paths, isComplete: true };
}
