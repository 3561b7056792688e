// The instruction files that each place offers, in the order of the request.
import { filesInAnyCase, listInside, mayFollow, relativePath } from '../../base/files/paths';
import { isHidden, leadsToFolder, walkFolders } from '../../base/files/walk';
import { depthFirst } from '../../base/text/order';
import { uniqueBy } from '../../base/unique';
import type { FileScope } from '../../model/assembly';
import { checkedWalk, withinFileLimit } from '../../toolkit/rule-folders';
import type { LaunchContext } from './launch';
import { AGENTS_FILE, OWN_FILE, RULE_ENDING } from './locations';

const OWN_PATH = `.github/${OWN_FILE}`;
/** The root and the working folder give only these: not `.claude/CLAUDE.md`. */
const SHARED_FILES = [AGENTS_FILE, 'CLAUDE.md', 'GEMINI.md'];
const ALL_FILES = [OWN_PATH, AGENTS_FILE, 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];

export interface Candidate {
  readonly path: string;
  readonly scope: FileScope;
  /** How the request names it. */
  readonly label: string;
  /** For a rule: the folder whose rule it is. A main file has none. */
  readonly owner?: string;
}

export const ruleFoldersOf = (
  { host }: LaunchContext,
  folder: string,
): { folder: string; ending: string }[] => [
  { folder: host.path.join(folder, '.github', 'instructions'), ending: RULE_ENDING },
  { folder: host.path.join(folder, '.claude', 'rules'), ending: '.md' },
];

/** At any depth, but for hidden names and linked folders. */
export function filesEndingIn(context: LaunchContext, top: string, ending: string): string[] {
  const { host } = context;
  if (!host.files.stat(top)) return [];
  const maxDepth = mayFollow(host, top, top) ? Infinity : 0;
  const walk = walkFolders(host, top, { skips: isHidden, maxDepth });
  const files = checkedWalk(context, top, walk).flatMap((folder) =>
    listInside(host, folder)
      .filter(({ name }) => !isHidden(name) && name.toLowerCase().endsWith(ending))
      .filter((item) => !leadsToFolder(host, folder, item))
      .map(({ name }) => host.path.join(folder, name)),
  );
  const sorted = files.sort(depthFirst(host.path.sep)).map((path) => ({ path }));
  return withinFileLimit(context, sorted).map(({ path }) => path);
}

/** The exact name beats its twin. */
export function inAnyCase({ host }: LaunchContext, ...names: string[]): string | undefined {
  const path = host.path.join(...names);
  const twins = filesInAnyCase(host, path);
  return twins.includes(path) ? path : twins[0];
}

function mainFiles(
  context: LaunchContext,
  folder: string,
  names: readonly string[],
  scope: FileScope = 'project',
): Candidate[] {
  return names.flatMap((name) => {
    const path = inAnyCase(context, folder, name);
    return path ? { path, scope, label: relativePath(context.host, context.root, path) } : [];
  });
}

const rulePathsOf = (context: LaunchContext, owner: string): string[] =>
  ruleFoldersOf(context, owner).flatMap(({ folder, ending }) =>
    filesEndingIn(context, folder, ending),
  );

const projectRules = (context: LaunchContext, owner: string, labelBase: string): Candidate[] =>
  rulePathsOf(context, owner).map((path) => ({
    path,
    owner,
    scope: 'project',
    label: relativePath(context.host, labelBase, path),
  }));

/** The main files, then the rules. */
export function startCandidates(context: LaunchContext): Candidate[] {
  const { host, ends, chain, userFolder, extraFolders } = context;
  const userRules = (owner: string, paths: readonly string[]): Candidate[] =>
    paths.map((path) => ({ path, owner, scope: 'user', label: path }));
  const all = [
    ...mainFiles(context, userFolder, [OWN_FILE], 'user'),
    ...ends.flatMap((folder) => mainFiles(context, folder, [OWN_PATH])),
    ...ends.flatMap((folder) => mainFiles(context, folder, SHARED_FILES)),
    ...chain.slice(1, -1).flatMap((folder) => mainFiles(context, folder, ALL_FILES)),
    ...userRules(
      userFolder,
      filesEndingIn(context, host.path.join(userFolder, 'instructions'), RULE_ENDING),
    ),
    ...ends.flatMap((folder) => projectRules(context, folder, folder)),
    ...extraFolders.flatMap((folder) =>
      userRules(folder, [
        ...rulePathsOf(context, folder),
        ...filesEndingIn(context, folder, RULE_ENDING),
      ]),
    ),
  ];
  return uniqueBy(all, ({ path }) => path);
}

/** What a folder off the way from the root to the working folder gives, once a file in it is viewed. */
export const nestedCandidates = (context: LaunchContext, folder: string): Candidate[] => [
  ...mainFiles(context, folder, ALL_FILES),
  ...projectRules(context, folder, context.root),
];
