import type { Host } from '../../base/files/host';
import { isSamePlace } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { nodeAt } from '../../base/syntax/json';
import { readJson } from '../../config/config-file';
import type { Workspace } from '../../contract/harness';
import type { Launch } from '../../contract/launch';
import {
  foldersUpTo,
  ownFolderWorkspace,
  projectWorkspace,
  sharedFileWorkspace,
  workspaceAt,
} from '../../toolkit/detection';
import { DEFAULT_FILE_NAME, DEFAULT_MARKERS, homeOf, localName, NAME } from './locations';

const SDK_PACKAGE = '@qoder-ai/qoder-agent-sdk';
const DEPENDENCY_KEYS = [
  'dependencies',
  'devDependencies',
  'peerDependencies',
  'optionalDependencies',
];
const PYTHON_SIGN = 'QoderAgentOptions';
/** Detection runs for every folder that is opened, so it reads only a few small scripts. */
const MAX_SCRIPTS = 8;
const MAX_SCRIPT_BYTES = 128 * 1024;

function dependencySign(host: Host, root: string): string | undefined {
  const manifest = readJson(host, host.path.join(root, 'package.json'));
  if (!manifest || 'code' in manifest) return undefined;
  const isUsed = DEPENDENCY_KEYS.some((key) => nodeAt(manifest, key, SDK_PACKAGE));
  return isUsed ? `package.json depends on ${SDK_PACKAGE}` : undefined;
}

function pythonSign(host: Host, root: string): string | undefined {
  const script = host.files
    .list(root)
    .filter(({ name }) => name.endsWith('.py'))
    .slice(0, MAX_SCRIPTS)
    .find(({ name }) =>
      readIfPossible(host, host.path.join(root, name), MAX_SCRIPT_BYTES)?.text.includes(
        PYTHON_SIGN,
      ),
    );
  return script && `${script.name} uses ${PYTHON_SIGN}`;
}

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const { userRoot: userFolder, folderName: dotFolder } = homeOf(host, root);
  const isHome = isSamePlace(host, host.path.join(root, dotFolder), userFolder);
  const found =
    ownFolderWorkspace(host, root, { harnessName: NAME, userFolder, dotFolder }) ??
    projectWorkspace(host, root, {
      folders: foldersUpTo(host, root, DEFAULT_MARKERS),
      names: [`${dotFolder}/`, localName(DEFAULT_FILE_NAME)],
      userFolders: isHome ? [] : [userFolder],
    });
  if (found) return found;
  const sign = dependencySign(host, root) ?? pythonSign(host, root);
  return sign
    ? workspaceAt(root, 'strong', sign)
    : sharedFileWorkspace(host, root, userFolder, [DEFAULT_FILE_NAME]);
}
