// The folders that Claude Code takes skills, commands and subagents from.
import {
  ancestors,
  gitRootOf,
  isFolder,
  isSamePlace,
  isWithin,
  listInside,
  samePath,
} from '../../../base/files/paths';
import { memoize, once } from '../../../base/memoize';
import { nodeAt, stringOf, stringsOf } from '../../../base/syntax/json';
import { readJson } from '../../../config/config-file';
import type { Exclusion, FileScope } from '../../../model/assembly';
import { byDesign } from '../../../model/input-file';
import type { LaunchContext } from '../launch';
import { OWN_FOLDER } from '../locations';

const MANIFEST = '.claude-plugin/plugin.json';

export type Shelf = 'skills' | 'commands' | 'agents';

/** A folder of skills, commands or subagents; for a plugin, it may be one file. */
export interface Place {
  readonly path: string;
  readonly scope?: FileScope;
  /** What goes ahead of each name, with a colon. */
  readonly plugin?: string;
  /** The folder that `--add-dir` names, if it is in one. */
  readonly added?: string;
  /** Why nothing in it is used. */
  readonly exclusion?: Exclusion;
}

const collator = once(() => new Intl.Collator('en'));

export const byName = (a: string, b: string): number => collator().compare(a, b);

/** Unlike the walk for CLAUDE.md, this stops at the repository's root, and short of the home folder. */
const foldersAbove = memoize(({ host, cwd }: LaunchContext): string[] => {
  const all = ancestors(host, cwd);
  const home = all.findIndex((folder) => samePath(host, folder, host.home));
  const top = all.indexOf(gitRootOf(host, cwd) ?? '');
  return all.slice(0, Math.min(home < 0 ? Infinity : home, top < 0 ? Infinity : top + 1));
});

export function whyOff(
  { sources, customisingDisabledBy }: LaunchContext,
  scope?: 'user' | 'project',
): Exclusion | undefined {
  if (customisingDisabledBy) return byDesign(`${customisingDisabledBy} turns it off`);
  return !scope || sources.includes(scope)
    ? undefined
    : byDesign(`the setting source "${scope}" is off`);
}

/** The folders of a skills folder that are whole plugins. */
export const pluginsAmong = ({ host }: LaunchContext, skills: string): string[] =>
  listInside(host, skills)
    .map(({ name }) => host.path.join(skills, name))
    .filter((folder) =>
      listInside(host, folder).some(({ name }) => MANIFEST.startsWith(`${name}/`)),
    );

const pluginsOf = memoize((context: LaunchContext): string[] => {
  const { host, userRoot, pluginFolders, sources } = context;
  const own = sources.includes('user')
    ? pluginsAmong(context, host.path.join(userRoot, 'skills'))
    : [];
  return [...pluginFolders, ...own];
});

/** A manifest's own paths add to the folder of skills, and replace the other two. */
function pluginPlaces(context: LaunchContext, root: string, shelf: Shelf): Place[] {
  const { host } = context;
  const read = readJson(host, host.path.join(root, MANIFEST));
  const manifest = read && !('code' in read) ? read : undefined;
  const plugin = stringOf(nodeAt(manifest, 'name')) ?? host.path.basename(root);
  const node = nodeAt(manifest, shelf);
  const named = [stringOf(node) ?? stringsOf(node)].flat();
  return [...(shelf === 'skills' || named.length === 0 ? [shelf] : []), ...named]
    .map((name) => host.path.resolve(root, name))
    .filter((path) => isWithin(host, root, path))
    .map((path) => ({ path, plugin, exclusion: whyOff(context) }));
}

/** Those that exist: the user's, the project's with the nearest first, added ones, and plugins'. */
export function placesOf(context: LaunchContext, shelf: Shelf): Place[] {
  const { host, userRoot, extraFolders, repository } = context;
  const own = host.path.join(userRoot, shelf);
  const inProject = (folder: string): Place => ({
    path: host.path.join(folder, OWN_FOLDER, shelf),
    scope: 'project',
    exclusion: whyOff(context, 'project'),
  });
  const { worktree, main } = repository;
  const borrows = worktree && !isFolder(host, inProject(worktree.root).path);
  const projects = [
    ...[...foldersAbove(context), ...(borrows ? [main] : [])].map(inProject),
    ...extraFolders.map((folder) => ({ ...inProject(folder), added: folder })),
  ];
  const places: Place[] = [
    { path: own, scope: 'user', exclusion: whyOff(context, 'user') },
    ...projects.filter(({ path }) => !isSamePlace(host, path, own)),
    ...pluginsOf(context).flatMap((root) => pluginPlaces(context, root, shelf)),
  ];
  return places.filter(
    ({ path }, index) =>
      host.files.stat(path) && places.findIndex((each) => each.path === path) === index,
  );
}
