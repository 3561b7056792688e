import type { Host } from '../../base/files/host';
import { displayPath, isFolder, isSamePlace } from '../../base/files/paths';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import { ownFolderWorkspace, workspaceAt } from '../../toolkit/detection';
import { NAME } from './builtins';
import { rootNameOf, rootsOf, STATE_FOLDER, stateFolderOf } from './locations';

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const state = stateFolderOf(host);
  const own = rootsOf(host, root)
    .map((folder) => host.path.join(folder, STATE_FOLDER))
    .find((path) => isFolder(host, path) && !isSamePlace(host, path, state));
  if (own) return workspaceAt(root, 'strong', `found ${displayPath(host, root, own)}`);
  if (!isFolder(host, state)) return [];
  const itself = ownFolderWorkspace(host, root, { harnessName: NAME, userFolder: state });
  if (itself) return itself;

  const shared = isFolder(host, host.path.join(root, '.agents', 'skills'))
    ? '.agents/skills'
    : host.files.list(root).find(({ name }) => rootNameOf(name))?.name;
  return shared ? workspaceAt(root, 'weak', `found ~/${STATE_FOLDER} and ${shared}`) : [];
}
