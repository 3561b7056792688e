import { displayPath, isFolder, isSamePlace } from '../../files/paths';
import { readJson } from '../../files/read-json';
import { readIfPossible } from '../../files/read-text';
import type { Launch, Workspace } from '../../harness';
import type { Host } from '../../host';
import { nodeAt } from '../../text/json';
import {
  DEFAULT_FILE_NAME,
  DEFAULT_MARKERS,
  foldersUpToTop,
  homeOf,
  localName,
  type Home,
} from './locations';

const SDK_PACKAGE = '@qoder-ai/qoder-agent-sdk';
const DEPENDENCY_KEYS = [
  'dependencies',
  'devDependencies',
  'peerDependencies',
  'optionalDependencies',
];
const PYTHON_SIGN = 'QoderAgentOptions';
/** Detection runs for every folder that is opened, so it reads only a few small scripts. */
const MOST_SCRIPTS = 8;
const MAX_SCRIPT_BYTES = 128 * 1024;

function ownFileSign(host: Host, root: string, { userRoot, folderName }: Home): string | undefined {
  for (const folder of foldersUpToTop(host, root, DEFAULT_MARKERS)) {
    const own = host.path.join(folder, folderName);
    // The user's folder is no sign for a project that merely lies below it.
    const isSign = isFolder(host, own) && (folder === root || !isSamePlace(host, own, userRoot));
    if (isSign) return `found ${displayPath(host, root, own)}/`;
    const local = host.path.join(folder, localName(DEFAULT_FILE_NAME));
    if (host.files.stat(local)) return `found ${displayPath(host, root, local)}`;
  }
  return undefined;
}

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
    .slice(0, MOST_SCRIPTS)
    .find(({ name }) =>
      readIfPossible(host, host.path.join(root, name), MAX_SCRIPT_BYTES)?.text.includes(
        PYTHON_SIGN,
      ),
    );
  return script && `${script.name} uses ${PYTHON_SIGN}`;
}

export function findWorkspaces(host: Host, { root }: Launch): Workspace[] {
  const home = homeOf(host, root);
  const strong = (evidence: string, folder = root): Workspace[] => [
    { folder, evidence, strength: 'strong' },
  ];
  if (isSamePlace(host, root, home.userRoot)) return strong("this is Qoder's own folder");
  if (host.path.basename(root) === home.folderName)
    return strong(`found ${home.folderName}/`, host.path.dirname(root));

  const sign =
    ownFileSign(host, root, home) ?? dependencySign(host, root) ?? pythonSign(host, root);
  if (sign) return strong(sign);
  if (!isFolder(host, home.userRoot) || !host.files.stat(host.path.join(root, DEFAULT_FILE_NAME)))
    return [];
  const evidence = `found ${DEFAULT_FILE_NAME} and ${displayPath(host, root, home.userRoot)}/`;
  return [{ folder: root, evidence, strength: 'weak' }];
}
