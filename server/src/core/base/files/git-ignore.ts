import type { SourceText } from '../text/source';
import { ignoreRulesIn } from './ignore-rules';
import { ancestors, isWithin, relativePath } from './paths';
import { readIfPossible } from './read-text';
import type { Host } from './host';

const MAX_BYTES = 64 * 1024;

/** One .gitignore, and the folder that its patterns start from. */
export interface IgnoreFile {
  readonly path: string;
  readonly folder: string;
  readonly source: SourceText;
}

function ignoreFileIn(host: Host, folder: string): IgnoreFile[] {
  if (!host.files.list(folder).some(({ name }) => name === '.gitignore')) return [];
  const path = host.path.join(folder, '.gitignore');
  const source = readIfPossible(host, path, MAX_BYTES);
  return source ? [{ path, folder, source }] : [];
}

/** Those from the repository's root `top` down to the folder's parent. */
export const ignoreFilesAbove = (host: Host, folder: string, top: string): IgnoreFile[] =>
  ancestors(host, folder)
    .slice(1)
    .filter((each) => isWithin(host, top, each))
    .reverse()
    .flatMap((each) => ignoreFileIn(host, each));

/** `files` are those above the path, outermost first. The last pattern that matches decides. */
export const isIgnored = (
  host: Host,
  files: readonly IgnoreFile[],
  path: string,
  isFolder: boolean,
): boolean =>
  files
    .map(({ folder, source }) =>
      ignoreRulesIn(source).test(relativePath(host, folder, path) + (isFolder ? '/' : '')),
    )
    .findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;

/** A test of names in `root` and the folders below it, which opens a .gitignore only when needed. */
export function ignoreTestBelow(
  host: Host,
  root: string,
  outer: readonly IgnoreFile[],
): (parent: string, name: string, isFolder: boolean) => boolean {
  const inForce = new Map<string, readonly IgnoreFile[]>();
  function filesFor(folder: string): readonly IgnoreFile[] {
    const files = inForce.get(folder) ?? [
      // By length, since the root may be spelt with a final separator.
      ...(folder.length > root.length ? filesFor(host.path.dirname(folder)) : outer),
      ...ignoreFileIn(host, folder),
    ];
    inForce.set(folder, files);
    return files;
  }
  return (parent, name, isFolder) =>
    isIgnored(host, filesFor(parent), host.path.join(parent, name), isFolder);
}
