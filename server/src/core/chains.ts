// A coding agent's prompt depends on the folder that it is started in, so a repository has several.
import { ancestors, isWithin } from './files/paths';
import { holdsAny, isOffLimits } from './files/project-folders';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION } from './harness';
import type { Subject } from './inspect';
import { ignoresFolder } from './project-file';

/** Which file the agent reads is a question about a launch at the top, so that pins the folder too. */
export const isPinned = ({ choices: { options = {} }, harness }: Subject): boolean =>
  [WORKING_FOLDER_OPTION, ACTIVE_FILE_OPTION].some(
    (name) => name in harness.options && options[name] !== undefined,
  );

/** Those of the folders in which a launch gets instructions of its own. */
export function chainFoldersAmong(subject: Subject, folders: readonly string[]): string[] {
  const { host, workspace, discovery } = subject;
  const { chain } = discovery;
  if (!chain || isPinned(subject)) return [];
  return folders.filter(
    (folder) =>
      holdsAny(host, folder, chain.names) &&
      folder !== workspace.folder &&
      isWithin(host, workspace.folder, folder) &&
      !ignoresFolder(host, subject.project, folder),
  );
}

/** The nearest such folder at or above the path. `undefined` when that is the workspace itself. */
export function chainFolderAt(subject: Subject, path: string): string | undefined {
  const { host, workspace, discovery } = subject;
  if (!discovery.chain) return undefined;
  const folders = ancestors(host, path).filter(
    (folder) =>
      !host.path.relative(workspace.folder, folder).split(host.path.sep).some(isOffLimits),
  );
  return chainFoldersAmong(subject, folders)[0];
}
