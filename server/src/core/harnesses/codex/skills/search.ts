import type { Host } from '../../../base/files/host';
import { isHidden, walkFolders } from '../../../base/files/walk';
import type { LaunchContext } from '../launch';
import { FOLDER_NAME, isUserFolder, SHARED_FOLDER_NAME, systemFolderOf } from '../locations';

export const SKILL_NAME = 'SKILL.md';
const MAX_DEPTH = 6;
const MAX_FOLDERS = 2000;

/** In the order of the list. */
export const SCOPES = ['Bundled', 'System', 'Project', 'User'] as const;

export interface Root {
  readonly folder: string;
  readonly scope: (typeof SCOPES)[number];
  /** Whether the roots of plugins are numbered ahead of it. */
  readonly isAfterPlugins?: boolean;
}

/** In the order in which Codex numbers them. Trust makes no difference to skills. */
export function rootsOf({ host, chain, codexHome }: LaunchContext): Root[] {
  const root = (scope: Root['scope'], ...parts: string[]): Root => ({
    scope,
    folder: host.path.join(...parts),
  });
  const system = systemFolderOf(host);
  return [
    ...chain
      .map((folder) => host.path.join(folder, FOLDER_NAME))
      .filter((own) => !isUserFolder(host, codexHome, own))
      .map((own) => root('Project', own, 'skills'))
      .reverse(),
    root('User', codexHome, 'skills'),
    root('User', host.home, SHARED_FOLDER_NAME, 'skills'),
    root('Bundled', codexHome, 'skills', '.system'),
    ...(system ? [root('System', system, 'skills')] : []),
    ...chain.map((folder) => ({
      ...root('Project', folder, SHARED_FOLDER_NAME, 'skills'),
      isAfterPlugins: true,
    })),
  ];
}

/** The files called SKILL.md, in any case. Linked folders are entered, and hidden ones are not. */
export function skillFilesIn(host: Host, root: string): string[] {
  const isSkillFile = (name: string): boolean => name.toLowerCase() === SKILL_NAME.toLowerCase();
  const { paths } = walkFolders(host, root, {
    maxDepth: MAX_DEPTH,
    maxFolders: MAX_FOLDERS,
    followsLinks: true,
    skips: (name) => isHidden(name) || isSkillFile(name),
  });
  return paths.flatMap((folder) =>
    host.files
      .list(folder)
      .flatMap(({ name }) => (isSkillFile(name) ? host.path.join(folder, name) : [])),
  );
}
