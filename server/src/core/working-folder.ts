import { isFolder } from './files/paths';
import { ChoiceError, WORKING_FOLDER_OPTION, type Launch } from './harness';
import type { Host } from './host';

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
  throw new ChoiceError(['options', WORKING_FOLDER_OPTION], message);
}
