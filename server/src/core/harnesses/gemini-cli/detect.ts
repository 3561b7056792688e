import type { Host } from '../../base/files/host';
import { holdsAny } from '../../base/files/project-folders';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import {
  foldersUpTo,
  misspeltWorkspace,
  ownFolderWorkspace,
  projectWorkspace,
  workspaceAt,
} from '../../toolkit/detection';
import { launchEnvironment } from '../../toolkit/environment';
import { DEFAULT_MARKERS, DOT_FOLDER, homeOf, MEMORY_NAME, NAME } from './locations';
import { readSettings } from './settings';

/** Gemini Code Assist, which reviews pull requests, keeps these in a folder of the same name. */
const REVIEW_BOT_FILE = /^(?:config\.ya?ml|style[-_]?guide\.md)$/i;

const OWN_ENTRIES = [
  'settings.json',
  '.env',
  'system.md',
  MEMORY_NAME,
  'commands',
  'skills',
  'agents',
  'extensions',
  'policies',
];

export const isSign = (host: Host, path: string): boolean =>
  host.path.basename(path) !== DOT_FOLDER ||
  holdsAny(host, path, OWN_ENTRIES) ||
  !host.files.list(path).some(({ name }) => REVIEW_BOT_FILE.test(name));

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const env = launchEnvironment(host);
  const userFolder = host.path.join(homeOf(host, env, root), DOT_FOLDER);
  const found =
    ownFolderWorkspace(host, root, { harnessName: NAME, userFolder, dotFolder: DOT_FOLDER }) ??
    projectWorkspace(host, root, {
      folders: foldersUpTo(host, root, DEFAULT_MARKERS),
      names: [MEMORY_NAME, `${DOT_FOLDER}/`],
      userFolders: [userFolder, host.path.join(host.home, DOT_FOLDER)],
      isSign,
    }) ??
    misspeltWorkspace(host, root, MEMORY_NAME);
  if (found) return found;

  const { names } = readSettings(host, [host.path.join(userFolder, 'settings.json')], env, []);
  const name = names.find((each) => host.files.stat(host.path.join(root, each)));
  return workspaceAt(root, 'weak', name && `your ${NAME} settings name ${name}`);
}
