// Reads a prompt's history from the commits that touch its files.
import path from 'node:path';
import {
  countOf,
  displayPath,
  gitRootOf,
  historyOf,
  isWithin,
  listOf,
  MAX_COMMITS,
  memoize,
  pathsEverIn,
  pathsThatDecide,
  replay,
  type History,
  type Inspection,
  type Pause,
  type Snapshot,
} from '../../core';
import { Checkout } from './checkout';
import { headCommitId, listCommitsLater, type Commit } from './commits';
import { openRepository, type GitRepository } from './repository';
import { RevisionReader } from './revision';
import { CurableGitError, GitError, lineOf } from './run';

/** Each finds the files that the last one's files once imported. */
const MAX_SEARCHES = 4;

/** What tells one listed file from another: a skill's folder, or else the file's stem. */
const OWN_NAME = /[^/]+(?=\/skill\.md$)|[^/]+(?=\.\w+$)/i;

const realFolderOf = ({ host, workspace: { folder } }: Inspection): string =>
  host.files.stat(folder)?.realPath ?? folder;

/** The top of its work tree, found without starting git, which would slow every check. */
export const repositoryRootOf = (today: Inspection): string | undefined =>
  gitRootOf(today.host, realFolderOf(today));

/** Git knows a link by its own name, and what it leads to by the real one. */
function namesOf(today: Inspection, file: string): string[] {
  const { files } = today.host;
  const real = (each: string): string =>
    files.stat(each)?.realPath ?? (each === path.dirname(each) ? each : inRealFolder(each));
  const inRealFolder = (each: string): string =>
    path.join(real(path.dirname(each)), path.basename(each));
  return [real(file), inRealFolder(file)];
}

function pathspecsOf(today: Inspection, top: string, files: readonly string[]): string[] {
  const inRepository = (file: string): string[] =>
    namesOf(today, file)
      .filter((name) => name !== top && isWithin({ path }, top, name) && !/[\r\n]/.test(name))
      .map((name) => path.relative(top, name).split(path.sep).join('/'));
  const escaped = (name: string): string => name.replace(/[\\*?[]/g, '\\$&');
  // Skills and the like are found by listing, so one that has gone is known only by its kind.
  const siblings = today.assembly.files
    .flatMap(({ path, role }) => (role === 'listed' ? inRepository(path) : []))
    .map((name) => `:(glob)${escaped(name).replace(OWN_NAME, '*')}`);
  return [...files.flatMap(inRepository).map((name) => `:(literal)${name}`), ...siblings];
}

function notesOn({ git }: GitRepository, commits: readonly Commit[], wanted: number): string[] {
  if (commits.length === 0) return ["No commit has touched this prompt's files yet."];
  const isShallow =
    commits.length < wanted && lineOf(git(['rev-parse', '--is-shallow-repository'])) === 'true';
  const count = countOf(commits.length, 'commits');
  return isShallow
    ? [
        `This is a shallow clone, with only ${count} to go by. "git fetch --unshallow" gets the rest.`,
      ]
    : [];
}

/** A filtered file would seem never to have changed, which is worse than no history. */
function refuseFiltered(today: Inspection, { filters }: Checkout, history: History): void {
  const { host, workspace } = today;
  const files = pathsEverIn(history).flatMap((file) => namesOf(today, file));
  const filtered = [...filters].filter(([file]) => files.includes(file));
  if (filtered.length === 0) return;
  const names = filtered.map(([file]) => displayPath(host, workspace.folder, file));
  const kinds = [...new Set(filtered.map(([, filter]) => `"${filter}"`))];
  throw new CurableGitError(
    `The history is not read: git stores ${listOf(names, 3)} through the filter ${listOf(kinds)}, which is never run here. To have a history, commit the plain text to a private repository, with no such filter in .gitattributes. The editor also counts the changes that it sees while it is open.`,
  );
}

interface Reading {
  /** Of commits. */
  readonly count?: number;
  readonly pause?: Pause;
  readonly signal?: AbortSignal;
}

/** The latest commits, replayed. It throws `GitError` when git cannot give them. */
export async function readHistory(
  today: Inspection,
  { count = MAX_COMMITS, pause = () => undefined, signal }: Reading = {},
): Promise<History> {
  const { host, workspace, assembly } = today;
  if (!repositoryRootOf(today)) {
    throw new GitError(`${workspace.folder} is not in a git repository.`);
  }
  const names = new Set(assembly.files.map((file) => path.basename(file.path)));
  const repository = openRepository(host, realFolderOf(today), (name) => names.has(name));
  const { git, top, trees } = repository;
  const checkout = new Checkout(repository);
  const range = ['--first-parent', `--max-count=${count}`, headCommitId(git)];
  const snapshotOf = memoize(({ tree, date }: Commit): Snapshot => {
    const files = new RevisionReader(repository, checkout, tree, host.files);
    return { files, date, isCommit: true };
  });

  const known = new Map<string, Commit>();
  let history: History | undefined;
  let pathspecs = new Set<string>();
  for (let search = 0; search < MAX_SEARCHES; search++) {
    const files = history ? pathsEverIn(history) : pathsThatDecide(today);
    const wider = new Set([...pathspecs, ...pathspecsOf(today, top, files)]);
    if (wider.size === pathspecs.size) break;
    pathspecs = wider;
    const listed = await listCommitsLater(top, range, [...pathspecs], signal);
    if (history && listed.every(({ id }) => known.has(id))) break;
    for (const commit of listed) if (!known.has(commit.id)) known.set(commit.id, commit);
    trees.load(listed.map(({ tree }) => tree));
    const snapshots = listed.toReversed().map(({ id }) => snapshotOf(known.get(id) as Commit));
    history = await replay(today, { snapshots, notes: notesOn(repository, listed, count) }, pause);
    refuseFiltered(today, checkout, history);
  }
  return history ?? historyOf([], notesOn(repository, [], count));
}

/** A history of nothing, when git is the reason. Any other error is thrown on. */
export function noHistoryBecause(error: unknown): History {
  if (error instanceof GitError) return historyOf([], [error.message]);
  throw error;
}
