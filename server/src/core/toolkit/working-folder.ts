// Where a coding agent is started, and which files it then reads.
import type { Host } from '../base/files/host';
import { ancestors, isFolder, isWithin } from '../base/files/paths';
import { UserConfigError } from '../config/user-config-error';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION, type Launch } from '../contract/launch';

export function chosenFolderOf(launch: Launch): string | undefined {
  const chosen = launch.options[WORKING_FOLDER_OPTION];
  return typeof chosen === 'string'
    ? launch.resolveOption(WORKING_FOLDER_OPTION, chosen)
    : undefined;
}

/** The folder that the harness is started in: the chosen one, or else the workspace's. */
export function workingFolderOf(host: Host, folder: string, launch: Launch): string {
  const path = chosenFolderOf(launch);
  if (path === undefined) return folder;
  if (isFolder(host, path)) return path;
  const message = `The option ${WORKING_FOLDER_OPTION} names ${path}, which is not a folder.`;
  throw new UserConfigError(['options', WORKING_FOLDER_OPTION], message);
}

/** The files that the agent has read, in order: the option `reads`, then the active file. */
export const filesRead = (launch: Launch): string[] =>
  ['reads', ACTIVE_FILE_OPTION].flatMap((name) =>
    [launch.options[name]]
      .flat()
      .filter((path) => typeof path === 'string')
      .map((path) => launch.resolveOption(name, path)),
  );

/** From `top` down to the folder of the file. Empty when the file is elsewhere. */
export const foldersDownTo = (host: Host, top: string, file: string): string[] =>
  ancestors(host, host.path.dirname(file))
    .filter((folder) => isWithin(host, top, folder))
    .reverse();
