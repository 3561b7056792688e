// The steps that harnesses share in telling whether a folder is a workspace of theirs.
import type { Host } from '../base/files/host';
import { ancestors, displayPath, isFolder, isSamePlace, listInside } from '../base/files/paths';
import type { Harness, Workspace } from '../contract/harness';

const holdsMarker = (host: Host, folder: string, markers: readonly string[]): boolean =>
  markers.some((marker) => host.files.stat(host.path.join(folder, marker)));

/** The nearest folder, from this one up, with a marker of any kind: a worktree's `.git` is a file. */
export const markedRootOf = (
  host: Host,
  folder: string,
  markers: readonly string[],
): string | undefined => ancestors(host, folder).find((each) => holdsMarker(host, each, markers));

/** The folder, then each one above it as far as the nearest with a marker. With none, it alone. */
export function foldersUpTo(
  host: Host,
  folder: string,
  markers: readonly string[],
  climb: (host: Host, folder: string) => string[] = ancestors,
): string[] {
  const folders = climb(host, folder);
  const top = folders.findIndex((each) => holdsMarker(host, each, markers));
  return folders.slice(0, Math.max(top, 0) + 1);
}

/** That folder as the one workspace, or none if there is no evidence. */
export const workspaceAt = (
  folder: string,
  confidence: Workspace['confidence'],
  evidence: string | undefined,
): Workspace[] => (evidence ? [{ folder, evidence, confidence }] : []);

interface OwnFolders {
  readonly harnessName: string;
  /** Where the user's own files and settings are. */
  readonly userFolder: string;
  /** The name of its folder in a project. Opening that folder stands for opening the project. */
  readonly dotFolder?: string;
}

/** For a `root` that is itself one of the harness's folders; `undefined` for any other. */
export function ownFolderWorkspace(
  host: Host,
  root: string,
  { harnessName, userFolder, dotFolder }: OwnFolders,
): Workspace[] | undefined {
  if (isSamePlace(host, root, userFolder)) {
    return workspaceAt(root, 'strong', `this is ${harnessName}'s own folder`);
  }
  if (host.path.basename(root) !== dotFolder) return undefined;
  return workspaceAt(host.path.dirname(root), 'strong', `found ${dotFolder}/`);
}

interface Signs {
  /** Where to look, in order. */
  readonly folders: readonly string[];
  /** Tried in order in each folder. One that ends in "/" must be a folder. */
  readonly names: readonly string[];
  /** The user's folders are no sign for a project that merely lies beside or below them. */
  readonly userFolders: readonly string[];
  readonly isSign?: Harness['isSign'];
}

/** Strong evidence: a file or a dot-folder that only this harness uses. */
export function projectWorkspace(
  host: Host,
  root: string,
  { folders, names, userFolders, isSign }: Signs,
): Workspace[] | undefined {
  for (const folder of folders) {
    for (const name of names) {
      const slash = name.endsWith('/') ? '/' : '';
      const path = host.path.join(folder, slash ? name.slice(0, -1) : name);
      const isThere = slash
        ? isFolder(host, path) && !userFolders.some((own) => isSamePlace(host, path, own))
        : host.files.stat(path);
      if (!isThere || isSign?.(host, path) === false) continue;
      return workspaceAt(root, 'strong', `found ${displayPath(host, root, path)}${slash}`);
    }
  }
  return undefined;
}

/** What agents read in a `.github` folder. Workflows keep prompts there too, under other names. */
const GITHUB_SIGNS: Readonly<Record<string, RegExp | undefined>> = {
  'copilot-instructions.md': undefined,
  instructions: /\.md$|^[^.]+$/i,
  agents: /\.md$/,
  skills: /^[^.]/,
  prompts: /\.prompt\.md$/,
};

/** The entry of a `.github` folder that shows it to be set up for an agent, as most are not. */
export function githubSignIn(host: Host, folder: string): string | undefined {
  const sign = listInside(host, folder).find(({ name }) => {
    if (!Object.hasOwn(GITHUB_SIGNS, name.toLowerCase())) return false;
    const inner = GITHUB_SIGNS[name.toLowerCase()];
    const path = host.path.join(folder, name);
    return !inner || listInside(host, path).some((item) => inner.test(item.name));
  });
  return sign && host.path.join(folder, sign.name);
}

/** Evidence from the `.github` folder of `root`, or of one above it in its repository. */
export function githubWorkspace(
  host: Host,
  root: string,
  confidence: Workspace['confidence'],
): Workspace[] {
  const [sign] = foldersUpTo(host, root, ['.git']).flatMap(
    (folder) => githubSignIn(host, host.path.join(folder, '.github')) ?? [],
  );
  const slash = sign && isFolder(host, sign) ? '/' : '';
  return workspaceAt(root, confidence, sign && `found ${displayPath(host, root, sign)}${slash}`);
}

/** Fair evidence: `root` has the harness's own file, but in the wrong case. */
export function misspeltWorkspace(
  host: Host,
  root: string,
  properName: string,
): Workspace[] | undefined {
  const lowerCase = properName.toLowerCase();
  const found = host.files
    .list(root)
    .find(({ name, kind }) => kind !== 'folder' && name.toLowerCase() === lowerCase);
  return found && workspaceAt(root, 'fair', `found ${found.name}`);
}

/** Weak evidence: the harness is installed, and `root` has a file that other tools read too. */
export function sharedFileWorkspace(
  host: Host,
  root: string,
  userFolder: string,
  names: readonly string[],
): Workspace[] {
  if (!isFolder(host, userFolder)) return [];
  const name = names.find((each) => host.files.stat(host.path.join(root, each)));
  const evidence = name && `found ${name} and ${displayPath(host, root, userFolder)}/`;
  return workspaceAt(root, 'weak', evidence);
}

/** The first for each real folder. */
export const distinctWorkspaces = (host: Host, all: readonly Workspace[]): Workspace[] =>
  all.filter(
    ({ folder }, index) =>
      all.findIndex((other) => isSamePlace(host, other.folder, folder)) === index,
  );
