// Qoder's names, and where it keeps its files.
import type { Host } from '../../base/files/host';
import { isFolder, isSamePlace, resolveUserPath } from '../../base/files/paths';

export const NAME = 'Qoder';
export const RELEASE = '1.1.52';

export const DEFAULT_FILE_NAME = 'AGENTS.md';
export const DEFAULT_MARKERS = ['.git'];

const PROJECT_FOLDER = '.qoder';
const EDITIONS = [
  { prefix: 'QODER', userFolder: '.qoder' },
  { prefix: 'QODERCN', userFolder: '.qoder-cn' },
];

export interface Home {
  /** The folder of the user's own files and settings. */
  readonly userRoot: string;
  /** The name of Qoder's folder in a project. */
  readonly folderName: string;
}

/** Of the international and the China edition, the one that this machine shows signs of. */
export function homeOf(host: Host, opened: string): Home {
  const homes = EDITIONS.map(({ prefix, userFolder }) => {
    const [root, parent, name] = ['CONFIG_DIR', 'CLI_HOME', 'CONFIG_DIR_NAME'].map(
      (key) => host.env[`${prefix}_${key}`] || undefined,
    );
    const userRoot = root ?? host.path.join(parent ?? host.home, name ?? userFolder);
    return {
      userRoot: resolveUserPath(host, opened, userRoot),
      folderName: name ?? PROJECT_FOLDER,
      isInEnvironment: Boolean(root ?? parent ?? name),
    };
  });
  return (
    homes.find(({ userRoot }) => isSamePlace(host, userRoot, opened)) ??
    homes.find(({ isInEnvironment }) => isInEnvironment) ??
    homes.find(({ userRoot }) => isFolder(host, userRoot)) ??
    (homes[0] as Home)
  );
}

/** "TEAM.md" gives "TEAM.local.md". */
export const localName = (name: string): string => name.replace(/(\.[^./\\]+)?$/, '.local$1');
