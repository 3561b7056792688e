import type { FileReader, Host } from '../host';

/** The files as they would be with those at the `gone` paths deleted. */
export function withoutFiles(
  { files, path: paths }: Pick<Host, 'files' | 'path'>,
  gone: readonly string[],
): FileReader {
  if (gone.length === 0) return files;
  const isListed = (path: string): boolean =>
    files.list(paths.dirname(path)).some(({ name }) => name === paths.basename(path));
  // On a disk that ignores case, the other spellings go with it.
  const isGone = (path: string): boolean =>
    gone.some(
      (each) => each === path || (each.toLowerCase() === path.toLowerCase() && !isListed(path)),
    );
  const targets = gone.map((path) => files.stat(path)).filter((entry) => !entry?.isLink);

  return {
    stat(path) {
      const entry = isGone(path) ? undefined : files.stat(path);
      if (!entry || !targets.some((target) => target?.realPath === entry.realPath)) return entry;
      return entry.isLink ? { ...entry, kind: 'broken-link', bytes: 0, realPath: path } : undefined;
    },
    list: (folder) =>
      files.list(folder).filter(({ name }) => !gone.includes(paths.join(folder, name))),
    read: (path) => files.read(path),
  };
}
