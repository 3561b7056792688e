import { displayPath, isFolder, isSamePlace } from '../../files/paths';
import type { Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { namesIn } from './config';
import { userFolderOf } from './invocation';
import { isLayer, machineLayers } from './layers';
import { chainOf, DEFAULT_MARKERS, FOLDER_NAME, isUserFolder, OVERRIDE_NAME } from './locations';

function ownSign(host: Host, root: string, codexHome: string): string | undefined {
  for (const folder of chainOf(host, root, DEFAULT_MARKERS).reverse()) {
    const own = host.path.join(folder, FOLDER_NAME);
    if (isFolder(host, own) && !isUserFolder(host, codexHome, own)) {
      return `found ${displayPath(host, root, own)}/`;
    }
    const override = host.path.join(folder, OVERRIDE_NAME);
    if (host.files.stat(override)) return `found ${displayPath(host, root, override)}`;
  }
  return undefined;
}

export function findWorkspaces(host: Host, launch: Launch): Workspace[] {
  const { root } = launch;
  const codexHome = userFolderOf(host, root, launch);
  const evidence = isSamePlace(host, root, codexHome)
    ? "this is Codex's own folder"
    : ownSign(host, root, codexHome);
  if (evidence) return [{ folder: root, evidence, strength: 'strong' }];

  if (!isFolder(host, codexHome)) return [];
  const name = namesIn(machineLayers(host, { codexHome }).filter(isLayer)).find((each) =>
    host.files.stat(host.path.join(root, each)),
  );
  if (name === undefined) return [];
  const signs = `found ${name} and ${displayPath(host, root, codexHome)}/`;
  return [{ folder: root, evidence: signs, strength: 'weak' }];
}
