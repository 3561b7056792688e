import { displayPath, isFolder, isSamePlace } from '../../files/paths';
import type { Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import {
  AGENTS_FILE,
  foldersUpToGitRoot,
  LOCAL_FILE,
  MAIN_FILE,
  OWN_FOLDER,
  userRootOf,
} from './locations';

function ownSign(host: Host, root: string, userRoot: string): string | undefined {
  for (const folder of foldersUpToGitRoot(host, root)) {
    const file = [MAIN_FILE, LOCAL_FILE]
      .map((name) => host.path.join(folder, name))
      .find((path) => host.files.stat(path));
    if (file) return `found ${displayPath(host, root, file)}`;
    const own = host.path.join(folder, OWN_FOLDER);
    // The user's folder is no sign for a project that merely lies beside or below it.
    if (isFolder(host, own) && !isSamePlace(host, own, userRoot))
      return `found ${displayPath(host, root, own)}/`;
  }
  return undefined;
}

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const userRoot = userRootOf(host, root);
  const found = (strength: Workspace['strength'], evidence: string, folder = root): Workspace[] => [
    { folder, evidence, strength },
  ];
  if (isSamePlace(host, root, userRoot)) return found('strong', "this is Claude Code's own folder");
  if (host.path.basename(root) === OWN_FOLDER)
    return found('strong', `found ${OWN_FOLDER}/`, host.path.dirname(root));
  const sign = ownSign(host, root, userRoot);
  if (sign) return found('strong', sign);
  return isFolder(host, userRoot) && host.files.stat(host.path.join(root, AGENTS_FILE))
    ? found('weak', `found ${AGENTS_FILE} and ${displayPath(host, root, userRoot)}/`)
    : [];
}
