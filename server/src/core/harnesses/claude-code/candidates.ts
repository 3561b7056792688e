// The instruction files that exist where Claude Code looks, in its order.
import { MAX_FILES } from '../../base/files/host';
import { ancestors, relativePath } from '../../base/files/paths';
import { subfoldersHolding } from '../../base/files/project-folders';
import type { FileScope } from '../../model/assembly';
import { findRules, withinFileLimit } from '../../toolkit/rule-folders';
import { foldersDownTo } from '../../toolkit/working-folder';
import type { LaunchContext } from './launch';
import {
  AGENTS_FILE,
  CHAIN_NAMES,
  LOCAL_FILE,
  MAIN_FILE,
  managedRootOf,
  OWN_FOLDER,
} from './locations';
import { isAmongWorktrees } from './repository';

/** The hook's `memory_type`, which has a capital. */
export type Scope = Exclude<FileScope, 'memory'>;

/** A file that exists where the loader looks. */
export interface Candidate {
  readonly path: string;
  readonly scope: Scope;
  /** `main` is a CLAUDE.md or a CLAUDE.local.md. */
  readonly kind: 'main' | 'rule' | 'agents';
  /** The folder that it instructs, from which a rule's patterns start. */
  readonly base: string;
  /** True below the working folder, where it waits until a file in `base` is read. */
  readonly isNested: boolean;
}

export interface Candidates {
  /** In the loader's order, with the nested ones last. */
  readonly files: readonly Candidate[];
  /** Those that are read at the start, outermost first. */
  readonly folders: readonly string[];
  readonly misnamedRules: readonly string[];
}

/** Depth first, each folder in the order that `listing` gives, and else by name. */
function inListingOrder(
  { host, listing }: LaunchContext,
  root: string,
  paths: readonly string[],
): string[] {
  const tail = (path: string): string => `/${path}/`.replace(/[\\/]+(?:\.\/)?/g, '/');
  const keys = Object.keys(listing).sort((a, b) => b.length - a.length);
  function rank(folder: string, name: string): number {
    const key = keys.find((each) => tail(folder).endsWith(tail(each)));
    const index = (key === undefined ? undefined : listing[key]?.indexOf(name)) ?? -1;
    return index < 0 ? MAX_FILES : index;
  }
  const routes = paths.map((path) => ({ path, names: relativePath(host, root, path).split('/') }));
  routes.sort(({ names: a }, { names: b }) => {
    const fork = a.findIndex((name, index) => name !== b[index]);
    const [first = '', second = ''] = [a[fork], b[fork]];
    const folder = keys.length > 0 ? host.path.join(root, ...a.slice(0, fork)) : root;
    return rank(folder, first) - rank(folder, second) || (first < second ? -1 : 1);
  });
  return routes.map(({ path }) => path);
}

/** Those near the working folder that hold instructions, and all on the way to a file that is read. */
export function nestedFolders({ host, cwd, reads }: LaunchContext): string[] {
  const near = subfoldersHolding(host, cwd, CHAIN_NAMES);
  const onTheWay = reads
    .flatMap((file) => foldersDownTo(host, cwd, file).slice(1))
    .filter((folder) => !isAmongWorktrees(host, cwd, folder));
  // A folder sorts before all that is below it.
  return [...new Set([...near, ...onTheWay])].sort();
}

export function findCandidates(context: LaunchContext): Candidates {
  const { host, cwd, userRoot, addedFolders } = context;
  const misnamedRules: string[] = [];
  const present = (...parts: string[]): string[] =>
    [host.path.join(...parts)].filter((path) => host.files.stat(path));

  function rulesIn(ownFolder: string): string[] {
    const folder = host.path.join(ownFolder, 'rules');
    const { rules, misnamed } = findRules(context, folder, '.md');
    misnamedRules.push(...misnamed);
    return inListingOrder(context, folder, rules);
  }

  const placedAt =
    (base: string, isNested = false) =>
    (scope: Scope, kind: Candidate['kind'], paths: readonly string[]): Candidate[] =>
      paths.map((path) => ({ path, scope, kind, base, isNested }));

  function level(base: string, isNested: boolean): Candidate[] {
    const as = placedAt(base, isNested);
    const both = (name: string): string[] => [
      ...present(base, name),
      ...present(base, OWN_FOLDER, name),
    ];
    const rules = as('project', 'rule', rulesIn(host.path.join(base, OWN_FOLDER)));
    const local = as('local', 'main', present(base, LOCAL_FILE));
    return [
      ...as('project', 'main', both(MAIN_FILE)),
      ...(isNested ? [...local, ...rules] : [...rules, ...local]),
      ...as('project', 'agents', both(AGENTS_FILE)),
    ];
  }

  const [global, managedRoot] = [placedAt(cwd), managedRootOf(host)];
  // The walk does not stop at the repository's root. Only the file system's root is left out.
  const folders = ancestors(host, cwd).slice(0, -1).reverse();
  const files = [
    ...global('managed', 'main', present(managedRoot, MAIN_FILE)),
    ...global('managed', 'rule', rulesIn(host.path.join(managedRoot, OWN_FOLDER))),
    ...global('user', 'main', present(userRoot, MAIN_FILE)),
    ...global('user', 'rule', rulesIn(userRoot)),
    ...folders.flatMap((folder) => level(folder, false)),
    ...addedFolders.flatMap((folder) =>
      level(folder, false).filter(({ kind }) => kind !== 'agents'),
    ),
    ...nestedFolders(context).flatMap((folder) => level(folder, true)),
  ];
  return { files: withinFileLimit(context, files), folders, misnamedRules };
}
