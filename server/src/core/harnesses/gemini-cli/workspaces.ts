import { launchEnvironment } from '../../files/environment';
import { displayPath, isFolder, isSamePlace } from '../../files/paths';
import type { Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { DOT_FOLDER, MEMORY_NAME, NAME } from './identity';
import { DEFAULT_MARKERS, foldersDown, homeOf, rootOf } from './locations';
import { readSettings } from './settings';

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const { join, basename, dirname } = host.path;
  const strong = (evidence: string, folder = root): Workspace[] => [
    { folder, evidence, strength: 'strong' },
  ];
  const env = launchEnvironment(host);
  const userFolder = join(homeOf(host, env, root), DOT_FOLDER);
  if (isSamePlace(host, root, userFolder)) return strong(`this is ${NAME}'s own folder`);
  if (basename(root) === DOT_FOLDER) return strong(`found ${DOT_FOLDER}/`, dirname(root));

  const folders = foldersDown(host, rootOf(host, root, DEFAULT_MARKERS), root).toReversed();
  for (const folder of folders) {
    const memory = join(folder, MEMORY_NAME);
    if (host.files.stat(memory)) return strong(`found ${displayPath(host, root, memory)}`);
    const own = join(folder, DOT_FOLDER);
    // The user's folder says nothing of a project.
    const isUsers = [userFolder, join(host.home, DOT_FOLDER)].some((each) =>
      isSamePlace(host, own, each),
    );
    if (isFolder(host, own) && !isUsers) return strong(`found ${displayPath(host, root, own)}/`);
  }

  const name = readSettings(host, [join(userFolder, 'settings.json')], env, []).names.find((each) =>
    host.files.stat(join(root, each)),
  );
  return name
    ? [{ folder: root, evidence: `your ${NAME} settings name ${name}`, strength: 'weak' }]
    : [];
}
