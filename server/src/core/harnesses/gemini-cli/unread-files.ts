// Files that look like instructions and are not sent at the start, each with its cause.
import { ancestors, displayPath, isWithin, samePath } from '../../base/files/paths';
import { subfoldersHolding } from '../../base/files/project-folders';
import { listOf } from '../../base/text/wording';
import { byDesign, commonFault, fault } from '../../model/input-file';
import { markedRootOf } from '../../toolkit/detection';
import type { FileUse } from '../../toolkit/input-files';
import { loadsOnRead } from '../../toolkit/rule-folders';
import {
  excuseBlankFiles,
  scanFolders,
  unreadFilesAt,
  whyMisspelt,
  type UnreadPath,
} from '../../toolkit/unread-files';
import type { LaunchContext } from './launch';
import { Loader } from './loader';
import { DOT_FOLDER, MEMORY_NAME, NAME } from './locations';
import { chainOf, type Memory } from './memory';
import { UNTRUSTED } from './trust';

export const SHARED_NAME = 'AGENTS.md';
const LOCAL_NAME = 'gemini.local.md';
const NO_LOCAL_FILES = commonFault(
  `${NAME} has no local files, unless context.fileName names them`,
);

/** Other tools read AGENTS.md, so leaving it out is a fault only if the project has nothing else. */
function unnamed(context: LaunchContext, chain: readonly string[], memory: Memory): UnreadPath[] {
  const { host, cwd, userFolder, settings, isTrusted, shown } = context;
  const passedOver = chain
    .filter((each) => each !== cwd && isWithin(host, each, cwd))
    .map((each) => host.path.join(each, DOT_FOLDER, 'settings.json'))
    .findLast((path) => !settings.paths.includes(path) && host.files.stat(path));
  const aside = passedOver
    ? `, and ${shown(passedOver)} applies only to a launch in its own folder`
    : '';
  const reason = `${NAME} reads ${SHARED_NAME} only if context.fileName names it${aside}`;
  return scanFolders(host, [userFolder, ...chain], (name, folder) => {
    if (settings.names.includes(name)) return isTrusted ? undefined : UNTRUSTED;
    const misspelt = whyMisspelt(NAME, name, settings.names);
    if (misspelt) return misspelt;
    if (name.toLowerCase() === LOCAL_NAME) return NO_LOCAL_FILES;
    const isFault = isTrusted && memory.project.length === 0 && folder !== userFolder;
    return name === SHARED_NAME ? { reason, isFault, cause: SHARED_NAME } : undefined;
  });
}

function inDotFolders(
  { host, userFolder, settings }: LaunchContext,
  chain: readonly string[],
): UnreadPath[] {
  const folders = chain
    .map((folder) => host.path.join(folder, DOT_FOLDER))
    .filter((folder) => !samePath(host, folder, userFolder));
  return scanFolders(host, folders, (name) =>
    settings.names.includes(name)
      ? fault(`a project's ${name} is read beside ${DOT_FOLDER}, not inside it`)
      : undefined,
  );
}

function aboveTheRoot(context: LaunchContext): UnreadPath[] {
  const { host, cwd, home, folder, userFolder, settings, shown } = context;
  const { markers } = settings;
  const root = markedRootOf(host, cwd, markers);
  const hasNoRoot = root === undefined && markers.length > 0;
  let reason = 'context.memoryBoundaryMarkers is empty, so no folder above the working one is read';
  if (root)
    reason = `the search stops at ${displayPath(host, host.path.dirname(folder), root)}, the project's root`;
  if (hasNoRoot) reason = `no folder above the working one is read, as none has ${listOf(markers)}`;
  const own = shown(host.path.join(userFolder, MEMORY_NAME));
  return ancestors(host, root ?? cwd)
    .slice(1)
    .map((each) => ({
      path: host.path.join(each, MEMORY_NAME),
      exclusion: samePath(host, each, home)
        ? byDesign(`the file for all your projects is ${own}`)
        : { reason, isFault: hasNoRoot, cause: reason },
    }));
}

function nested({
  host,
  workspaceFolders,
  settings,
  isTrusted,
  shown,
}: LaunchContext): UnreadPath[] {
  const folders = workspaceFolders.flatMap((each) => subfoldersHolding(host, each, settings.names));
  return scanFolders(host, folders, (name, folder) => {
    if (!settings.names.includes(name)) return undefined;
    return isTrusted ? loadsOnRead(shown(folder)) : UNTRUSTED;
  });
}

export function unreadFiles(context: LaunchContext, memory: Memory, { met }: Loader): FileUse[] {
  const chain = chainOf(context);
  const paths = [
    ...unnamed(context, chain, memory),
    ...inDotFolders(context, chain),
    ...aboveTheRoot(context),
    ...nested(context),
  ];
  return excuseBlankFiles(unreadFilesAt(context.host, paths, met));
}
