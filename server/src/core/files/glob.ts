import picomatch from 'picomatch';
import { MAX_FILES, type Host } from '../host';
import { shellMatcherOf } from './matches';
import { isWithin, listInside, relativePath } from './paths';

export interface GlobResult {
  readonly paths: readonly string[];
  /** False when the search stopped at `MAX_FILES` folders. */
  readonly isComplete: boolean;
}

/** Files below `root` that match, sorted within each folder. Linked folders are not entered. */
export function glob(host: Host, root: string, pattern: string): GlobResult {
  const { base, glob: rest, isGlob } = picomatch.scan(pattern.replaceAll('\\', '/'));
  const start = host.path.resolve(root, base);
  if (!isWithin(host, root, start)) return { paths: [], isComplete: true };
  if (!isGlob) return { paths: host.files.stat(start) ? [start] : [], isComplete: true };

  const matches = shellMatcherOf(rest);
  const maxDepth = rest.includes('**') ? Infinity : rest.split('/').length;
  const wantsDotFolders = /(^|[/{,])\./.test(rest);
  const paths: string[] = [];
  const queue = [{ folder: start, depth: 1 }];
  for (const [index, { folder, depth }] of queue.entries()) {
    if (index === MAX_FILES) return { paths, isComplete: false };
    for (const { name, kind } of listInside(host, folder)) {
      const path = host.path.join(folder, name);
      if (kind !== 'folder') {
        if (matches(relativePath(host, start, path))) paths.push(path);
      } else if (depth < maxDepth && (wantsDotFolders || !name.startsWith('.'))) {
        queue.push({ folder: path, depth: depth + 1 });
      }
    }
  }
  return { paths, isComplete: true };
}
