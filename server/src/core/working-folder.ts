import { isFolder } from './files/paths';
import { ChoiceError, WORKING_FOLDER_OPTION, type Launch } from './harness';
import type { Host } from './host';

/** The folder that the harness is started in: the chosen one, or else the workspace's. */
export function workingFolderOf(host: Host, folder: string, launch: Launch): string {
  const chosen = launch.options[WORKING_FOLDER_OPTION];
  if (typeof chosen !== 'string') return folder;
  const path = launch.resolveOption(WORKING_FOLDER_OPTION, chosen);
  if (isFolder(host, path)) return path;
  const message = `The option ${WORKING_FOLDER_OPTION} names ${path}, which is not a folder.`;
  throw new ChoiceError(['options', WORKING_FOLDER_OPTION], message);
}
