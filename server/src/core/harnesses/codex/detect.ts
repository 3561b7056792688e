import type { Host } from '../../base/files/host';
import { isFolder } from '../../base/files/paths';
import { subfoldersHolding } from '../../base/files/project-folders';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { ownFolderWorkspace, projectWorkspace, sharedFileWorkspace } from '../../toolkit/detection';
import { isLayer } from '../../toolkit/settings';
import { userFolderOf } from './launch';
import {
  chainOf,
  DEFAULT_MARKERS,
  FILE_NAME,
  FOLDER_NAME,
  missedAbove,
  NAME,
  OVERRIDE_NAME,
} from './locations';
import { machineLayers, namesIn } from './settings';

function installedWorkspace(host: Host, root: string, userFolder: string): Workspace[] {
  const names = namesIn(machineLayers(host, userFolder).filter(isLayer));
  // In a folder of projects, it is those that are to be checked.
  const isMissed =
    missedAbove(host, root, DEFAULT_MARKERS) &&
    subfoldersHolding(host, root, [...DEFAULT_MARKERS, FILE_NAME]).length === 0;
  const missed = isMissed ? [`../${FILE_NAME}`] : [];
  return sharedFileWorkspace(host, root, userFolder, [...names, ...missed]);
}

export function findWorkspaces(host: Host, launch: Launch): Workspace[] {
  const { root } = launch;
  const userFolder = userFolderOf(host, root, launch);
  return (
    ownFolderWorkspace(host, root, { harnessName: NAME, userFolder }) ??
    projectWorkspace(host, root, {
      folders: chainOf(host, root, DEFAULT_MARKERS).reverse(),
      names: [`${FOLDER_NAME}/`, OVERRIDE_NAME],
      userFolders: [userFolder, host.path.join(host.home, FOLDER_NAME)],
    }) ??
    (isFolder(host, userFolder) ? installedWorkspace(host, root, userFolder) : [])
  );
}
