import { ancestors, isSamePlace, realPathOf, resolveUserPath } from '../../files/paths';
import { readIfPossible } from '../../files/read-text';
import type { Host } from '../../host';

export const FILE_NAME = 'AGENTS.md';
export const OVERRIDE_NAME = 'AGENTS.override.md';
/** In a folder, the first of these hides the rest. */
export const OWN_NAMES = [OVERRIDE_NAME, FILE_NAME];
export const FOLDER_NAME = '.codex';
/** It holds skills, for other tools too. */
export const SHARED_FOLDER_NAME = '.agents';
export const CONFIG_NAME = 'config.toml';
export const DEFAULT_MARKERS = ['.git'];

const MAX_GIT_FILE_BYTES = 4096;
const WORKTREE = /^gitdir: *(.+)[\\/]worktrees[\\/][^\\/]+?\s*$/;

export const codexHomeOf = (host: Host, cwd: string): string =>
  resolveUserPath(host, cwd, host.env.CODEX_HOME || host.path.join(host.home, FOLDER_NAME));

/** Whether a `.codex` folder is the user's own, and so not a project's. */
export const isUserFolder = (host: Host, codexHome: string, folder: string): boolean =>
  [codexHome, host.path.join(host.home, FOLDER_NAME)].some((own) => isSamePlace(host, own, folder));

/** The machine's own settings and skills. Where Windows keeps them was not checked. */
export const systemFolderOf = (host: Host): string | undefined =>
  host.platform === 'win32' ? undefined : '/etc/codex';

/** Codex climbs from where the folder really is. Each step keeps the user's spelling if it has one. */
export function realAncestors(host: Host, folder: string): string[] {
  const spellings = new Map(ancestors(host, folder).map((each) => [realPathOf(host, each), each]));
  spellings.set(realPathOf(host, folder), folder);
  return ancestors(host, realPathOf(host, folder)).map((real) => spellings.get(real) ?? real);
}

const holds = (host: Host, folder: string, name: string): boolean =>
  host.files.stat(host.path.join(folder, name)) !== undefined;

/** From the nearest folder with a marker down to `cwd`. With none, `cwd` alone. */
export function chainOf(host: Host, cwd: string, markers: readonly string[]): string[] {
  const folders = realAncestors(host, cwd);
  const top = folders.findIndex((each) => markers.some((marker) => holds(host, each, marker)));
  return folders.slice(0, Math.max(top, 0) + 1).reverse();
}

/** The git repository that `cwd` is in. A worktree belongs to its main checkout. */
export function repositoryOf(host: Host, cwd: string): string | undefined {
  const root = realAncestors(host, cwd).find((folder) => holds(host, folder, '.git'));
  if (root === undefined) return undefined;
  const pointer = readIfPossible(host, host.path.join(root, '.git'), MAX_GIT_FILE_BYTES);
  const gitFolder = WORKTREE.exec(pointer?.text ?? '')?.[1];
  return gitFolder ? host.path.resolve(root, gitFolder, '..') : root;
}
