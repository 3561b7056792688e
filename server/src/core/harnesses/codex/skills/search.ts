import { isFolder, mayFollow, realPathOf } from '../../../files/paths';
import type { Host } from '../../../host';
import type { Config } from '../config';
import { FOLDER_NAME, isUserFolder, SHARED_FOLDER_NAME, systemFolderOf } from '../locations';

export const SKILL_NAME = 'SKILL.md';
const DEEPEST = 6;
const MOST_FOLDERS = 2000;

/** In the order of the list. */
export const SCOPES = ['Bundled', 'System', 'Project', 'User'] as const;

export interface Root {
  readonly folder: string;
  readonly scope: (typeof SCOPES)[number];
}

/** In the order in which Codex numbers them. Trust makes no difference to skills. */
export function rootsOf(host: Host, { chain, codexHome }: Config): Root[] {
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
    ...chain.map((folder) => root('Project', folder, SHARED_FOLDER_NAME, 'skills')),
  ];
}

/** The files called SKILL.md, in any case. Linked folders are entered, and hidden ones are not. */
export function skillFilesIn(host: Host, root: string): string[] {
  const paths: string[] = [];
  const entered = new Set<string>();
  const queue = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of queue) {
    const realPath = realPathOf(host, folder);
    if (entered.has(realPath) || !mayFollow(host, folder, folder)) continue;
    entered.add(realPath);
    for (const { name, kind } of host.files.list(folder)) {
      const path = host.path.join(folder, name);
      if (name.toLowerCase() === SKILL_NAME.toLowerCase()) paths.push(path);
      else if (name.startsWith('.') || depth === DEEPEST || queue.length >= MOST_FOLDERS) continue;
      else if (kind === 'folder' || (kind === 'link' && isFolder(host, path))) {
        queue.push({ folder: path, depth: depth + 1 });
      }
    }
  }
  return paths;
}
