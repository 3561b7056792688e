// The instruction files that exist where Qoder looks, in its order.
import type { Host } from '../../base/files/host';
import { mayFollow, NOT_FOLLOWED } from '../../base/files/paths';
import { foldersHolding } from '../../base/files/project-folders';
import { invalidConfig } from '../../model/finding';
import { foldersUpTo } from '../../toolkit/detection';
import { findRules, withinFileLimit } from '../../toolkit/rule-folders';
import type { SettingSource } from '../../toolkit/settings';
import { foldersDownTo } from '../../toolkit/working-folder';
import type { LaunchContext } from './launch';
import { DEFAULT_FILE_NAME, DEFAULT_MARKERS, localName } from './locations';
import type { Settings } from './settings';

/** A file that exists where the loader looks. */
export interface Candidate {
  readonly path: string;
  /** The hook's `memory_type`, which has a capital. */
  readonly scope: SettingSource;
  readonly isRule: boolean;
  /** The folder that a rule's patterns start from. */
  readonly base: string;
  /** The top of its project, which imports may not leave. Absent for the user's files. */
  readonly top?: string;
  /** True below the working folder, where it waits until a file in `base` is read. */
  readonly isNested?: boolean;
}

export interface Candidates {
  /** In the loader's order, with the nested ones last. */
  readonly files: readonly Candidate[];
  /** Those of a project's shared files, then those of its local ones. */
  readonly names: readonly string[];
  /** The working folder, then those above it that are read. */
  readonly folders: readonly string[];
  readonly misnamedRules: readonly string[];
  /** False when there were too many folders below the working folder to look in all. */
  readonly isComplete: boolean;
}

type Place = Pick<Candidate, 'base' | 'top' | 'isNested'>;

/** By code unit, as the loader sorts: a folder's rules come before its AGENTS.md. */
const byPath = (a: Candidate, b: Candidate): number =>
  Number(a.path > b.path) - Number(a.path < b.path);

/** An untrusted project's own markers may end the walk early, but may not take it further out. */
function foldersRead(host: Host, folder: string, { markers }: Settings): string[] {
  const usual = foldersUpTo(host, folder, DEFAULT_MARKERS);
  if (!markers) return usual;
  return foldersUpTo(host, folder, markers.value).filter(
    (each) => usual.includes(each) || mayFollow(host, markers.origin.path, each),
  );
}

export function findCandidates(context: LaunchContext): Candidates {
  const { host, cwd, userRoot, folderName, addedFolders, activeFile, settings, findings } = context;
  const { fileNames, fileNamesOrigin: namedAt } = settings;
  const localNames = fileNames.map(localName);
  const names = [...fileNames, ...localNames];
  const misnamedRules: string[] = [];
  let hasRefusedName = false;

  function namedFiles(folder: string, scope: SettingSource, place: Place): Candidate[] {
    return (scope === 'local' ? localNames : fileNames).flatMap((name) => {
      const path = host.path.join(folder, name);
      if (!host.files.stat(path)) return [];
      if (!namedAt || name === DEFAULT_FILE_NAME || mayFollow(host, namedAt.path, path))
        return { ...place, path, scope, isRule: false };
      hasRefusedName = true;
      return [];
    });
  }

  function rules(ownFolder: string, scope: SettingSource, place: Place): Candidate[] {
    const found = findRules(context, host.path.join(ownFolder, 'rules'), '.md');
    misnamedRules.push(...found.misnamed);
    return found.rules.map((path) => ({ ...place, path, scope, isRule: true }));
  }

  const projectFiles = (places: readonly Place[]): Candidate[] =>
    places
      .flatMap((place) => [
        ...namedFiles(place.base, 'project', place),
        ...rules(host.path.join(place.base, folderName), 'project', place),
      ])
      .sort(byPath);
  const localFiles = (places: readonly Place[]): Candidate[] =>
    places.flatMap((place) => namedFiles(place.base, 'local', place)).sort(byPath);

  const folders = foldersRead(host, cwd, settings);
  const top = folders.at(-1) ?? cwd;
  const walked = folders.map((base) => ({ base, top }));
  const added = addedFolders.map((base) => ({
    base,
    top: foldersRead(host, base, settings).at(-1),
  }));
  const below = foldersHolding(host, cwd, [...names, folderName]);
  const onTheWay = activeFile ? foldersDownTo(host, cwd, activeFile).slice(1) : [];
  const nested = [...new Set([...below.paths, ...onTheWay])].map((base) => ({
    base,
    top,
    isNested: true,
  }));
  const files = [
    ...namedFiles(userRoot, 'user', { base: top }),
    ...rules(userRoot, 'user', { base: top }).sort(byPath),
    ...projectFiles([...walked, ...added]),
    ...localFiles(walked),
    ...projectFiles(nested),
    ...localFiles(nested),
  ];

  if (namedAt && hasRefusedName) {
    const message = `A file that context.fileName names is not read: ${NOT_FOLLOWED}.`;
    findings.push(invalidConfig(namedAt, message));
  }
  const { isComplete } = below;
  return { files: withinFileLimit(context, files), names, folders, misnamedRules, isComplete };
}
