import type { Host } from '../../base/files/host';
import { displayPath, isFolder, resolveUserPath } from '../../base/files/paths';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import {
  foldersUpTo,
  githubWorkspace,
  ownFolderWorkspace,
  projectWorkspace,
  sharedFileWorkspace,
} from '../../toolkit/detection';
import { AGENTS_FILE, NAME, SETTINGS_FILES, USER_FOLDER } from './locations';

/** VS Code keeps these in the user's folder too. */
const SHARED_ENTRIES = ['instructions', 'skills', 'agents', 'hooks', 'ide'];

function isInstalled(host: Host, userFolder: string): boolean {
  const entries = host.files.list(userFolder);
  return entries.length > 0
    ? entries.some(({ name }) => !SHARED_ENTRIES.includes(name))
    : isFolder(host, userFolder);
}

/** The files in `.github` show a Copilot, and not which one, so they count only where this one is installed. */
export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const userFolder = resolveUserPath(host, root, host.env.COPILOT_HOME || `~/${USER_FOLDER}`);
  const own =
    ownFolderWorkspace(host, root, { harnessName: NAME, userFolder }) ??
    projectWorkspace(host, root, {
      folders: foldersUpTo(host, root, ['.git']),
      names: SETTINGS_FILES.map((name) => `.github/copilot/${name}`),
      userFolders: [],
    });
  if (own || !isInstalled(host, userFolder)) return own ?? [];
  const [shared] = githubWorkspace(host, root, 'fair');
  return shared
    ? [{ ...shared, evidence: `${shared.evidence} and ${displayPath(host, root, userFolder)}/` }]
    : sharedFileWorkspace(host, root, userFolder, [AGENTS_FILE]);
}
