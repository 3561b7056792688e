// Which files load, at the start and later.
import { isWithin, relativePath } from '../../base/files/paths';
import { fault } from '../../model/input-file';
import { foldersUpTo } from '../../toolkit/detection';
import { foldersDownTo } from '../../toolkit/working-folder';
import type { Extension } from './extensions';
import type { LaunchContext } from './launch';
import { Loader, type LoadedFile } from './loader';
import { privateMemoryOf } from './private-memory';

export interface Memory {
  readonly user: readonly LoadedFile[];
  readonly personal: readonly LoadedFile[];
  readonly extension: readonly LoadedFile[];
  readonly project: readonly LoadedFile[];
  /** For each file that the agent has read, what came with it. */
  readonly onRead: readonly (readonly LoadedFile[])[];
}

/** The folders whose files load at the start: for each of the workspace's, from its root down. */
export const chainOf = ({ host, workspaceFolders, settings }: LaunchContext): string[] => [
  ...new Set(
    workspaceFolders.flatMap((each) => foldersUpTo(host, each, settings.markers).reverse()),
  ),
];

/** The agent's tools read nothing outside the workspace's folders, or in their dependencies. */
function foldersOfRead({ host, workspaceFolders }: LaunchContext, path: string): string[] {
  const folder = host.path.dirname(path);
  const top = workspaceFolders.find((each) => isWithin(host, each, folder));
  if (top === undefined) return [];
  const isRefused = relativePath(host, top, folder).split('/').includes('node_modules');
  return isRefused ? [] : foldersDownTo(host, top, path);
}

/** By code unit, not by depth: `App/TEAM.md` comes before `GEMINI.md`. */
const byPath = (entries: readonly LoadedFile[]): LoadedFile[] =>
  entries.toSorted((a, b) => (a.path < b.path ? -1 : 1));

function loadPersonal(context: LaunchContext, loader: Loader): LoadedFile[] {
  const [first, older] = privateMemoryOf(context);
  if (older) loader.exclude(older, fault('the MEMORY.md beside it is read instead'));
  return loader.load(first ? [first] : [], 'private memory', 'memory');
}

const loadExtensions = (extensions: readonly Extension[], loader: Loader): LoadedFile[] =>
  extensions.flatMap(({ contextFiles, exclusion }) =>
    exclusion
      ? contextFiles.flatMap((path) => loader.exclude(path, exclusion))
      : loader.load(contextFiles, 'extension'),
  );

export function loadMemory(
  context: LaunchContext,
  extensions: readonly Extension[],
  loader: Loader,
): Memory {
  const { host, settings, isTrusted, userFolder, reads } = context;
  const filesIn = (folders: readonly string[]): string[] =>
    folders.flatMap((folder) => settings.names.map((name) => host.path.join(folder, name)));
  const ifTrusted = (folders: readonly string[]): string[] => (isTrusted ? filesIn(folders) : []);
  return {
    user: loader.load(filesIn([userFolder]), 'user', 'user'),
    personal: loadPersonal(context, loader),
    extension: byPath(loadExtensions(extensions, loader)),
    project: byPath(loader.load(ifTrusted(chainOf(context)), 'project', 'project')),
    onRead: reads.map((path) => loader.load(ifTrusted(foldersOfRead(context, path)), 'on demand')),
  };
}
