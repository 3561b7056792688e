import path from 'node:path';
import { gitRootOf, countOf, isWithin, MOST_COMMITS, type Inspection, type Past } from '../../core';
import { Checkout } from './checkout';
import { findCommit, listCommitsLater, type Commit } from './commits';
import { openRepository, type Repository } from './repository';
import { RevisionReader } from './revision';
import { GitError, lineOf } from './run';

/** Enough for the files above a working folder, and far short of any limit on a command's length. */
const MOST_PATHS = 50;

/** The workspace, and the files of its prompt that are elsewhere in the repository. */
function pathsOf({ host, assembly }: Inspection, folder: string, top: string): string[] {
  const outside = assembly.files
    .flatMap((file) => host.files.stat(file.path)?.realPath ?? [])
    .filter((file) => isWithin(host, top, file) && !isWithin(host, folder, file));
  return [folder, ...outside.slice(0, MOST_PATHS)].map(
    (file) => `:(literal)${path.relative(top, file).split(path.sep).join('/') || '.'}`,
  );
}

function notesOn({ git }: Repository, commits: readonly Commit[]): string[] {
  if (commits.length === 0) return ['No commit has touched this workspace yet.'];
  const isShallow =
    commits.length < MOST_COMMITS &&
    lineOf(git(['rev-parse', '--is-shallow-repository'])) === 'true';
  const count = countOf(commits.length, 'commits');
  return isShallow
    ? [
        `This is a shallow clone, with only ${count} to go by. "git fetch --unshallow" gets the rest.`,
      ]
    : [];
}

const realFolderOf = ({ host, workspace: { folder } }: Inspection): string =>
  host.files.stat(folder)?.realPath ?? folder;

/** Without starting git, which would add a good part to the time of a check. */
export const isInRepository = (today: Inspection): boolean =>
  gitRootOf(today.host, realFolderOf(today)) !== undefined;

async function readPast(today: Inspection, signal?: AbortSignal): Promise<Past> {
  const { host, workspace, assembly } = today;
  const folder = realFolderOf(today);
  if (!isInRepository(today)) throw new GitError(`${workspace.folder} is not in a git repository.`);
  const names = new Set(assembly.files.map((file) => path.basename(file.path)));
  const repository = openRepository(host, folder, (name) => names.has(name));
  const { git, top, trees } = repository;
  const range = ['--first-parent', `--max-count=${MOST_COMMITS}`, findCommit(git, 'HEAD').id];
  const commits = await listCommitsLater(
    top,
    [...range, '--', ...pathsOf(today, folder, top)],
    signal,
  );

  trees.load(commits.map(({ tree }) => tree));
  const checkout = new Checkout(repository);
  const moments = commits.toReversed().map(({ tree, date }) => {
    return {
      files: new RevisionReader(repository, checkout, tree, host.files),
      date,
      isCommit: true,
    };
  });
  return { moments, notes: notesOn(repository, commits) };
}

/** A past with no moments, when git is the reason. Any other error is thrown on. */
export function noPastBecause(error: unknown): Past {
  if (error instanceof GitError) return { moments: [], notes: [error.message] };
  throw error;
}

/** The workspace's latest commits. Their files are read only when asked for, which can fail too. */
export const pastOf = (today: Inspection, signal?: AbortSignal): Promise<Past> =>
  readPast(today, signal).catch(noPastBecause);
