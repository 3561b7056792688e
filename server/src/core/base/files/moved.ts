import type { FileEntry, FileReader, FolderItem, Host } from './host';

/** A file's new path; none when it is deleted. */
export interface FileMove {
  readonly from: string;
  readonly to?: string;
}

/** The files as they would be with one of them renamed or deleted. A link stays a link. */
export function withMove(
  { files, path: paths }: Pick<Host, 'files' | 'path'>,
  { from, to }: FileMove,
): FileReader {
  const moved = files.stat(from);
  const itemAt = (path: string): FolderItem | undefined =>
    files.list(paths.dirname(path)).find(({ name }) => name === paths.basename(path));
  // On a disk that ignores case, the other spellings go with it.
  const isGone = (path: string): boolean =>
    path === from || (path.toLowerCase() === from.toLowerCase() && !itemAt(path));

  function arrivedAt(path: string): FileEntry | undefined {
    if (!moved || moved.isLink) return moved;
    const folder = files.stat(paths.dirname(path))?.realPath ?? paths.dirname(path);
    return { ...moved, realPath: paths.join(folder, paths.basename(path)) };
  }

  return {
    stat(path) {
      if (path === to) return arrivedAt(path);
      const entry = isGone(path) ? undefined : files.stat(path);
      if (!entry || moved?.isLink || entry.realPath !== moved?.realPath) return entry;
      return entry.isLink ? { ...entry, kind: 'broken-link', bytes: 0, realPath: path } : undefined;
    },
    list(folder) {
      const rest = files.list(folder).filter(({ name }) => paths.join(folder, name) !== from);
      const item = to !== undefined && paths.dirname(to) === folder && itemAt(from);
      return item ? [...rest, { ...item, name: paths.basename(to) }] : rest;
    },
    read: (path) => files.read(path === to ? from : path),
    open: (path) => files.open(path),
  };
}
