// Finds files that look like instructions and that a harness never opens.
import type { Host } from '../base/files/host';
import { listInside, realPathOf } from '../base/files/paths';
import { holdsAny } from '../base/files/project-folders';
import { readIfPossible } from '../base/files/read-text';
import { isBlank } from '../base/text/lines';
import type { Exclusion } from '../model/assembly';
import { byDesign, misnamed } from '../model/input-file';
import type { FileUse } from './input-files';

/** A path at which a file, if there is one, is not read. */
export interface UnreadPath {
  readonly path: string;
  readonly title?: string;
  readonly exclusion: Exclusion;
}

/** Asks about each file in the folders. No answer means that there is nothing to say of it. */
export const scanFolders = (
  host: Host,
  folders: readonly string[],
  whyUnread: (name: string, folder: string) => Exclusion | undefined,
): UnreadPath[] =>
  folders.flatMap((folder) =>
    listInside(host, folder).flatMap(({ name, kind }) => {
      const exclusion = kind !== 'folder' && whyUnread(name, folder);
      if (!exclusion) return [];
      // Beside a file of the proper name, it is a document of its own.
      const { properName, reason } = exclusion;
      const isSeparate = properName !== undefined && holdsAny(host, folder, [properName]);
      return {
        path: host.path.join(folder, name),
        exclusion: isSeparate ? byDesign(reason) : exclusion,
      };
    }),
  );

/** For a name that is one of `names` but for its case, or for whatever else `normalise` evens out. */
export function whyMisspelt(
  harnessName: string,
  name: string,
  names: readonly string[],
  normalise = (text: string): string => text.toLowerCase(),
): Exclusion | undefined {
  if (names.includes(name)) return undefined;
  const normal = normalise(name);
  const properName = names.find((each) => normalise(each) === normal);
  return properName === undefined ? undefined : misnamed(harnessName, properName);
}

/**
 * The files that exist at those paths, apart from the `known` ones. Going by real paths covers the
 * target of a link, and another spelling on a disk that ignores case.
 */
export function unreadFilesAt(
  host: Host,
  paths: readonly UnreadPath[],
  known: readonly { readonly path: string }[],
): (FileUse & UnreadPath)[] {
  const realPaths = new Set(known.map(({ path }) => realPathOf(host, path)));
  return paths.flatMap(({ path, title, exclusion }) => {
    const entry = host.files.stat(path);
    if (entry?.kind !== 'file' || realPaths.has(entry.realPath)) return [];
    return { path, title, source: readIfPossible(host, path), exclusion };
  });
}

/** Drops the files that cannot be read. Nothing is lost with a blank one, so that is no fault. */
export const excuseBlankFiles = (files: readonly (FileUse & UnreadPath)[]): FileUse[] =>
  files.flatMap((file) => {
    if (!file.source) return [];
    const isFault = file.exclusion.isFault && !isBlank(file.source.text);
    return { ...file, exclusion: { ...file.exclusion, isFault } };
  });
