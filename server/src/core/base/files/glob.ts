import { picomatch } from '../libraries';
import type { Host } from './host';
import { shellMatcherOf } from './matches';
import { isWithin, mayFollow, relativePath } from './paths';
import { isHidden, walkFolders, type Walk } from './walk';

/** Files below `root` that match, sorted within each folder. Linked folders are not entered. */
export function glob(host: Host, root: string, pattern: string): Walk {
  const { base, glob: rest, isGlob } = picomatch().scan(pattern.replaceAll('\\', '/'));
  const start = host.path.resolve(root, base);
  if (!isWithin(host, root, start)) return { paths: [], isComplete: true };
  if (!isGlob) return { paths: host.files.stat(start) ? [start] : [], isComplete: true };
  if (!mayFollow(host, start, start)) return { paths: [], isComplete: true };

  const matches = shellMatcherOf(rest);
  const wantsDotFolders = /(^|[/{,])\./.test(rest);
  const { paths: folders, isComplete } = walkFolders(host, start, {
    maxDepth: rest.includes('**') ? Infinity : rest.split('/').length - 1,
    skips: wantsDotFolders ? undefined : isHidden,
  });
  const paths = folders.flatMap((folder) =>
    host.files
      .list(folder)
      .filter(({ kind }) => kind !== 'folder')
      .map(({ name }) => host.path.join(folder, name))
      .filter((path) => matches(relativePath(host, start, path))),
  );
  return { paths, isComplete };
}
