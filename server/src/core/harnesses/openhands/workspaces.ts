import { displayPath, gitRootOf, isFolder, isSamePlace } from '../../files/paths';
import type { Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { rootNameOf } from './skills/skill';

export const STATE_FOLDER = '.openhands';

export const stateFolderOf = (host: Host): string => host.path.join(host.home, STATE_FOLDER);

/** The working directory, then the nearest folder above it that has a `.git`. */
export const rootsOf = (host: Host, workingDir: string): string[] => [
  ...new Set([workingDir, gitRootOf(host, workingDir) ?? workingDir]),
];

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const found = (strength: Workspace['strength'], evidence: string): Workspace[] => [
    { folder: root, evidence, strength },
  ];
  const state = stateFolderOf(host);
  const own = rootsOf(host, root)
    .map((folder) => host.path.join(folder, STATE_FOLDER))
    .find((path) => isFolder(host, path) && !isSamePlace(host, path, state));
  if (own) return found('strong', `found ${displayPath(host, root, own)}`);
  if (!isFolder(host, state)) return [];
  if (isSamePlace(host, root, state)) return found('strong', "this is OpenHands's own folder");

  const shared = isFolder(host, host.path.join(root, '.agents', 'skills'))
    ? '.agents/skills'
    : host.files.list(root).find(({ name }) => rootNameOf(name))?.name;
  return shared ? found('weak', `found ~/${STATE_FOLDER} and ${shared}`) : [];
}
