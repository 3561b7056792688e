// Codex's names, and where it keeps its files.
import type { Host } from '../../base/files/host';
import {
  ancestors,
  gitRootOf,
  isSamePlace,
  realPathOf,
  resolveUserPath,
  samePath,
} from '../../base/files/paths';
import { foldersUpTo, markedRootOf } from '../../toolkit/detection';
import { worktreeOf } from '../../toolkit/worktrees';

export const NAME = 'Codex';
export const RELEASE = '0.177.3';

export const FILE_NAME = 'AGENTS.md';
export const OVERRIDE_NAME = 'AGENTS.override.md';
/** In a folder, the first of these hides the rest. */
export const OWN_NAMES = [OVERRIDE_NAME, FILE_NAME];
export const FOLDER_NAME = '.codex';
/** It holds skills, for other tools too. */
export const SHARED_FOLDER_NAME = '.agents';
export const CONFIG_NAME = 'config.toml';
export const DEFAULT_MARKERS = ['.git'];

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

/** From the nearest folder with a marker down to `cwd`. With none, `cwd` alone. */
export const chainOf = (host: Host, cwd: string, markers: readonly string[]): string[] =>
  foldersUpTo(host, cwd, markers, realAncestors).reverse();

/** The git repository that `cwd` is in. A worktree belongs to its main checkout. */
export function repositoryOf(host: Host, cwd: string): string | undefined {
  const worktree = worktreeOf(host, cwd);
  return worktree ? host.path.dirname(worktree.gitFolder) : gitRootOf(host, realPathOf(host, cwd));
}

/** Whether the folder above has an AGENTS.md that only the lack of a project's root keeps out. */
export function missedAbove(host: Host, cwd: string, markers: readonly string[]): boolean {
  const parent = host.path.dirname(cwd);
  return (
    markers.length > 0 &&
    !samePath(host, parent, host.home) &&
    host.files.stat(host.path.join(parent, FILE_NAME)) !== undefined &&
    markedRootOf(host, realPathOf(host, cwd), markers) === undefined
  );
}
