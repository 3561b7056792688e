import type { Host } from '../../base/files/host';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import {
  foldersUpTo,
  misspeltWorkspace,
  ownFolderWorkspace,
  projectWorkspace,
  sharedFileWorkspace,
} from '../../toolkit/detection';
import { AGENTS_FILE, LOCAL_FILE, MAIN_FILE, NAME, OWN_FOLDER, userRootOf } from './locations';

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const userFolder = userRootOf(host, root);
  return (
    ownFolderWorkspace(host, root, { harnessName: NAME, userFolder, dotFolder: OWN_FOLDER }) ??
    projectWorkspace(host, root, {
      folders: foldersUpTo(host, root, ['.git']),
      names: [MAIN_FILE, LOCAL_FILE, `${OWN_FOLDER}/`],
      userFolders: [userFolder],
    }) ??
    misspeltWorkspace(host, root, MAIN_FILE) ??
    sharedFileWorkspace(host, root, userFolder, [AGENTS_FILE])
  );
}
