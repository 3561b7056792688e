import type { FileEntry, FileReader, FolderItem, Host } from './host';
import type { SourceText } from '../text/source';
import { memoize } from '../memoize';
import { ancestors } from './paths';

const bytesOf = memoize((source: SourceText) => Buffer.byteLength(source.text));

/**
 * The files as they would be with `texts` saved, by path. Links lead to the new text too.
 * A text is asked for only when its file is, since most open documents are not ours.
 * Those of `folders` that do not exist are made.
 */
export function overlay(
  { files, path: paths }: Pick<Host, 'files' | 'path'>,
  texts: ReadonlyMap<string, () => SourceText>,
  folders: readonly string[] = [],
): FileReader {
  const byRealPath = new Map<string, () => SourceText>();
  const created = new Map<string, 'file' | 'folder'>();
  for (const [path, source] of texts) byRealPath.set(files.stat(path)?.realPath ?? path, source);
  for (const path of [...texts.keys(), ...folders]) {
    for (const step of ancestors({ path: paths }, path)) {
      if (files.stat(step)) break;
      created.set(step, step === path && texts.has(path) ? 'file' : 'folder');
    }
  }

  function statBeneath(path: string): FileEntry | undefined {
    const kind = created.size > 0 && created.get(path);
    if (!kind) return files.stat(path);
    const parent = statBeneath(paths.dirname(path))?.realPath ?? paths.dirname(path);
    const realPath = paths.join(parent, paths.basename(path));
    return { kind, isLink: false, hardLinks: 1, bytes: 0, realPath };
  }

  const textAt = (path: string, realPath = files.stat(path)?.realPath): SourceText | undefined =>
    (texts.get(path) ?? byRealPath.get(realPath ?? path))?.();

  const listings = new Map<string, FolderItem[]>();
  for (const [path, kind] of created) {
    const folder = paths.dirname(path);
    const items = listings.get(folder) ?? [...files.list(folder)];
    listings.set(folder, items);
    items.push({ name: paths.basename(path), kind });
  }
  const list = (folder: string): readonly FolderItem[] =>
    listings.get(folder) ?? files.list(folder);

  return {
    stat(path) {
      const entry = statBeneath(path);
      const source = entry && textAt(path, entry.realPath);
      return source ? { ...entry, bytes: bytesOf(source) } : entry;
    },
    list: created.size > 0 ? list : files.list,
    read: (path) => textAt(path) ?? files.read(path),
    open: (path) => files.open(path),
  };
}
