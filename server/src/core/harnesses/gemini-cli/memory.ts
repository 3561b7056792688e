// Which files load, at the start and later.
import { isWithin, relativePath } from '../../files/paths';
import type { Finding } from '../../finding';
import type { Host } from '../../host';
import { extensionFiles } from './extensions';
import type { Entry, Loader } from './loader';
import { foldersDown, rootOf } from './locations';
import { privateMemoryOf } from './private-memory';
import type { SetUp } from './set-up';

export interface Memory {
  readonly user: readonly Entry[];
  readonly personal: readonly Entry[];
  readonly extension: readonly Entry[];
  readonly project: readonly Entry[];
  /** For each file that the agent has read, what came with it. */
  readonly onRead: readonly (readonly Entry[])[];
}

/** The folders whose files load at the start: for each of the workspace's, from its root down. */
export const chainOf = (host: Host, { workspaceFolders, settings }: SetUp): string[] => [
  ...new Set(
    workspaceFolders.flatMap((folder) =>
      foldersDown(host, rootOf(host, folder, settings.markers), folder),
    ),
  ),
];

/** The agent's tools read nothing outside the workspace's folders, or in their dependencies. */
function foldersOfRead(host: Host, { workspaceFolders }: SetUp, path: string): string[] {
  const folder = host.path.dirname(path);
  const top = workspaceFolders.find((each) => isWithin(host, each, folder));
  if (top === undefined) return [];
  const isRefused = relativePath(host, top, folder).split('/').includes('node_modules');
  return isRefused ? [] : foldersDown(host, top, folder);
}

/** By code unit, not by depth: `App/TEAM.md` comes before `GEMINI.md`. */
const byPath = (entries: readonly Entry[]): Entry[] =>
  entries.toSorted((a, b) => (a.path < b.path ? -1 : 1));

function loadPersonal(host: Host, setUp: SetUp, loader: Loader): Entry[] {
  const [first, older] = privateMemoryOf(host, setUp);
  if (older)
    loader.exclude(older, { reason: 'the MEMORY.md beside it is read instead', isFault: true });
  return loader.load(first ? [first] : [], 'private memory');
}

function loadExtensions(host: Host, setUp: SetUp, loader: Loader, findings: Finding[]): Entry[] {
  return extensionFiles(host, setUp, findings).flatMap(({ path, exclusion }) => {
    if (!exclusion) return loader.load([path], 'extension');
    loader.exclude(path, exclusion);
    return [];
  });
}

export function loadMemory(host: Host, setUp: SetUp, loader: Loader, findings: Finding[]): Memory {
  const filesIn = (folders: readonly string[]): string[] =>
    folders.flatMap((folder) => setUp.settings.names.map((name) => host.path.join(folder, name)));
  const ifTrusted = (folders: readonly string[]): string[] =>
    setUp.isTrusted ? filesIn(folders) : [];
  return {
    user: loader.load(filesIn([setUp.userFolder]), 'user'),
    personal: loadPersonal(host, setUp, loader),
    extension: byPath(loadExtensions(host, setUp, loader, findings)),
    project: byPath(loader.load(ifTrusted(chainOf(host, setUp)), 'project')),
    onRead: setUp.reads.map((path) =>
      loader.load(ifTrusted(foldersOfRead(host, setUp, path)), 'on demand'),
    ),
  };
}
