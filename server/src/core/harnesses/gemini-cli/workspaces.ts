import { launchEnvironment } from '../../files/environment';
import { displayPath, isFolder, isSamePlace } from '../../files/paths';
import type { Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { DOT_FOLDER, MEMORY_NAME, NAME } from './identity';
import { DEFAULT_MARKERS, foldersDown, homeOf, rootOf } from './locations';
import { readSettings } from './settings';

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const strong = (evidence: string, folder = root): Workspace[] => [
    { folder, evidence, strength: 'strong' },
  ];
  const env = launchEnvironment(host);
  const userFolder = host.path.join(homeOf(host, env, root), DOT_FOLDER);
  if (isSamePlace(host, root, userFolder)) return strong(`this is ${NAME}'s own folder`);
  if (host.path.basename(root) === DOT_FOLDER)
    return strong(`found ${DOT_FOLDER}/`, host.path.dirname(root));

  const folders = foldersDown(host, rootOf(host, root, DEFAULT_MARKERS), root).toReversed();
  for (const folder of folders) {
    const memory = host.path.join(folder, MEMORY_NAME);
    if (host.files.stat(memory)) return strong(`found ${displayPath(host, root, memory)}`);
    const own = host.path.join(folder, DOT_FOLDER);
    // The user's folder says nothing of a project.
    const isUsers = [userFolder, host.path.join(host.home, DOT_FOLDER)].some((each) =>
      isSamePlace(host, own, each),
    );
    if (isFolder(host, own) && !isUsers) return strong(`found ${displayPath(host, root, own)}/`);
  }

  const name = readSettings(
    host,
    [host.path.join(userFolder, 'settings.json')],
    env,
    [],
  ).names.find((each) => host.files.stat(host.path.join(root, each)));
  return name
    ? [{ folder: root, evidence: `your ${NAME} settings name ${name}`, strength: 'weak' }]
    : [];
}
