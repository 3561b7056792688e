import {
  ancestors,
  isWithin,
  mayFollow,
  NOT_FOLLOWED,
  relativePath,
  samePath,
} from '../../files/paths';
import { subfoldersHolding } from '../../files/project-folders';
import { filesBelow } from '../../files/walks';
import { invalidConfig, type Finding } from '../../finding';
import { MAX_FILES, type Host } from '../../host';
import { FILE_START } from '../../text/spans';
import { formatNumber } from '../../text/wording';
import type { Invocation } from './invocation';
import {
  AGENTS_FILE,
  CHAIN_NAMES,
  LOCAL_FILE,
  MAIN_FILE,
  managedRootOf,
  OWN_FOLDER,
} from './locations';

/** The hook's `memory_type`. */
export type Scope = 'Managed' | 'User' | 'Project' | 'Local';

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
  /** What else is in the rules folders. */
  readonly nonRules: readonly string[];
  readonly findings: readonly Finding[];
}

/** Depth first, each folder in the order that `listing` gives, and else by name. */
function inListingOrder(
  host: Host,
  { listing }: Invocation,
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
function nestedFolders(host: Host, { cwd, reads }: Invocation): string[] {
  const near = subfoldersHolding(host, cwd, CHAIN_NAMES);
  const onTheWay = reads
    .flatMap((file) => ancestors(host, host.path.dirname(file)))
    .filter((folder) => isWithin(host, cwd, folder) && !samePath(host, cwd, folder));
  // A folder sorts before all that is below it.
  return [...new Set([...near, ...onTheWay])].sort();
}

export function findCandidates(host: Host, invocation: Invocation): Candidates {
  const { cwd, userRoot, addedFolders } = invocation;
  const nonRules: string[] = [];
  const findings: Finding[] = [];
  const report = (path: string, message: string): void =>
    void findings.push(invalidConfig({ path, span: FILE_START }, message));
  const present = (...parts: string[]): string[] =>
    [host.path.join(...parts)].filter((path) => host.files.stat(path));

  function rulesIn(ownFolder: string): string[] {
    const folder = host.path.join(ownFolder, 'rules');
    const { paths, isComplete } = filesBelow(host, folder);
    if (!mayFollow(host, folder, folder)) report(folder, `${folder} is not read: ${NOT_FOLLOWED}.`);
    if (!isComplete)
      report(folder, `Only ${formatNumber(MAX_FILES)} entries of ${folder} are inspected.`);
    nonRules.push(...paths.filter((path) => !path.endsWith('.md')));
    const rules = paths.filter((path) => path.endsWith('.md'));
    return inListingOrder(host, invocation, folder, rules);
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
    const rules = as('Project', 'rule', rulesIn(host.path.join(base, OWN_FOLDER)));
    const local = as('Local', 'main', present(base, LOCAL_FILE));
    return [
      ...as('Project', 'main', both(MAIN_FILE)),
      ...(isNested ? [...local, ...rules] : [...rules, ...local]),
      ...as('Project', 'agents', both(AGENTS_FILE)),
    ];
  }

  const [global, managedRoot] = [placedAt(cwd), managedRootOf(host)];
  // The walk does not stop at the repository's root. Only the file system's root is left out.
  const folders = ancestors(host, cwd).slice(0, -1).reverse();
  const files = [
    ...global('Managed', 'main', present(managedRoot, MAIN_FILE)),
    ...global('Managed', 'rule', rulesIn(host.path.join(managedRoot, OWN_FOLDER))),
    ...global('User', 'main', present(userRoot, MAIN_FILE)),
    ...global('User', 'rule', rulesIn(userRoot)),
    ...folders.flatMap((folder) => level(folder, false)),
    ...addedFolders.flatMap((folder) =>
      level(folder, false).filter(({ kind }) => kind !== 'agents'),
    ),
    ...nestedFolders(host, invocation).flatMap((folder) => level(folder, true)),
  ];
  const firstLeftOut = files[MAX_FILES];
  if (firstLeftOut) {
    const message = `Only ${formatNumber(MAX_FILES)} instruction files are inspected; this is the first that is not.`;
    report(firstLeftOut.path, message);
  }
  return { files: files.slice(0, MAX_FILES), folders, nonRules, findings };
}
