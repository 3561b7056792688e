import { ancestors, isWithin, mayFollow, NOT_FOLLOWED, samePath } from '../../files/paths';
import { filesBelow, foldersHolding } from '../../files/walks';
import { invalidConfig, type Finding } from '../../finding';
import { MAX_FILES, type Host } from '../../host';
import { FILE_START } from '../../text/spans';
import { formatNumber } from '../../text/wording';
import type { Invocation } from './invocation';
import { DEFAULT_FILE_NAME, DEFAULT_MARKERS, foldersUpToTop, localName } from './locations';
import type { Settings } from './settings';

/** The hook's `memory_type`. */
export type Scope = 'User' | 'Project' | 'Local';

/** A file that exists where the loader looks. */
export interface Candidate {
  readonly path: string;
  readonly scope: Scope;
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
  readonly fileNames: readonly string[];
  /** The working folder, then those above it that are read. */
  readonly folders: readonly string[];
  /** What else is in the rules folders. */
  readonly nonRules: readonly string[];
  /** False when there were too many folders below the working folder to look in all. */
  readonly isComplete: boolean;
  readonly findings: readonly Finding[];
}

type Place = Pick<Candidate, 'base' | 'top' | 'isNested'>;

/** By code unit, as the loader sorts: a folder's rules come before its AGENTS.md. */
const byPath = (a: Candidate, b: Candidate): number =>
  Number(a.path > b.path) - Number(a.path < b.path);

/** An untrusted project's own markers may end the walk early, but may not take it further out. */
function foldersRead(host: Host, folder: string, { markers }: Settings): string[] {
  const usual = foldersUpToTop(host, folder, DEFAULT_MARKERS);
  if (!markers) return usual;
  return foldersUpToTop(host, folder, markers.value).filter(
    (each) => usual.includes(each) || mayFollow(host, markers.origin.path, each),
  );
}

/** The folders from the active file's up to the working folder, which is left out. */
function foldersOfActiveFile(host: Host, { cwd, activeFile }: Invocation): string[] {
  if (activeFile === undefined) return [];
  return ancestors(host, host.path.dirname(activeFile)).filter(
    (folder) => isWithin(host, cwd, folder) && !samePath(host, cwd, folder),
  );
}

export function findCandidates(host: Host, invocation: Invocation, settings: Settings): Candidates {
  const { cwd, userRoot, folderName, addedFolders } = invocation;
  const fileNames = settings.fileNames?.value ?? [DEFAULT_FILE_NAME];
  const localNames = fileNames.map(localName);
  const nonRules: string[] = [];
  const findings: Finding[] = [];
  const namedAt = settings.fileNames?.origin;
  let hasRefusedName = false;

  function namedFiles(folder: string, scope: Scope, place: Place): Candidate[] {
    return (scope === 'Local' ? localNames : fileNames).flatMap((name) => {
      const path = host.path.join(folder, name);
      if (!host.files.stat(path)) return [];
      if (!namedAt || name === DEFAULT_FILE_NAME || mayFollow(host, namedAt.path, path))
        return { ...place, path, scope, isRule: false };
      hasRefusedName = true;
      return [];
    });
  }

  function rules(ownFolder: string, scope: Scope, place: Place): Candidate[] {
    const folder = host.path.join(ownFolder, 'rules');
    const { paths, isComplete } = filesBelow(host, folder);
    const report = (message: string): void =>
      void findings.push(invalidConfig({ path: folder, span: FILE_START }, message));
    if (!mayFollow(host, folder, folder)) report(`${folder} is not read: ${NOT_FOLLOWED}.`);
    if (!isComplete) report(`Only ${formatNumber(MAX_FILES)} entries of ${folder} are inspected.`);
    nonRules.push(...paths.filter((path) => !path.endsWith('.md')));
    return paths
      .filter((path) => path.endsWith('.md'))
      .map((path) => ({ ...place, path, scope, isRule: true }));
  }

  const projectFiles = (places: readonly Place[]): Candidate[] =>
    places
      .flatMap((place) => [
        ...namedFiles(place.base, 'Project', place),
        ...rules(host.path.join(place.base, folderName), 'Project', place),
      ])
      .sort(byPath);
  const localFiles = (places: readonly Place[]): Candidate[] =>
    places.flatMap((place) => namedFiles(place.base, 'Local', place)).sort(byPath);

  const folders = foldersRead(host, cwd, settings);
  const top = folders.at(-1) ?? cwd;
  const walked = folders.map((base) => ({ base, top }));
  const added = addedFolders.map((base) => ({
    base,
    top: foldersRead(host, base, settings).at(-1),
  }));
  const below = foldersHolding(host, cwd, [...fileNames, ...localNames, folderName]);
  const nested = [...new Set([...below.paths, ...foldersOfActiveFile(host, invocation)])].map(
    (base) => ({ base, top, isNested: true }),
  );
  const files = [
    ...namedFiles(userRoot, 'User', { base: top }),
    ...rules(userRoot, 'User', { base: top }).sort(byPath),
    ...projectFiles([...walked, ...added]),
    ...localFiles(walked),
    ...projectFiles(nested),
    ...localFiles(nested),
  ];

  if (namedAt && hasRefusedName) {
    const message = `A file that context.fileName names is not read: ${NOT_FOLLOWED}.`;
    findings.push(invalidConfig(namedAt, message));
  }
  const firstLeftOut = files[MAX_FILES];
  if (firstLeftOut) {
    const message = `Only ${formatNumber(MAX_FILES)} instruction files are inspected; this is the first that is not.`;
    findings.push(invalidConfig({ path: firstLeftOut.path, span: FILE_START }, message));
  }
  return {
    files: files.slice(0, MAX_FILES),
    fileNames,
    folders,
    nonRules,
    isComplete: below.isComplete,
    findings,
  };
}
