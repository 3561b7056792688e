import type { Host } from '../../core';
import { realPathOf } from '../disk';
import { Blobs } from './blobs';
import { GitError, gitIn, lineOf, type Git } from './run';
import { Trees } from './trees';

export interface GitRepository {
  /** The real path of its work tree. */
  readonly top: string;
  readonly git: Git;
  readonly trees: Trees;
  readonly blobs: Blobs;
}

function topOf(folder: string): string {
  try {
    const top = lineOf(gitIn(folder)(['rev-parse', '--show-toplevel']));
    return realPathOf(top);
  } catch (error) {
    const isOutside = error instanceof GitError && error.message.includes('not a git repository');
    throw isOutside ? new GitError(`${folder} is not in a git repository.`) : error;
  }
}

/**
 * The repository that holds the folder. All use of git starts here. Files with a likely name are
 * read together, and any other costs a run of git of its own.
 */
export function openRepository(
  host: Pick<Host, 'untrustedRoot'>,
  folder: string,
  isLikely = (name: string): boolean => /\.md$/i.test(name),
): GitRepository {
  if (host.untrustedRoot !== undefined) {
    throw new GitError('Git is not run in a workspace that is not trusted.');
  }
  const top = topOf(folder);
  const git = gitIn(top);
  const blobs = new Blobs(git);
  const trees = new Trees(git, (tree) => {
    for (const [name, { kind, id }] of tree) {
      if (kind === 'link' || (kind === 'file' && isLikely(name))) blobs.expect(id);
    }
  });
  return { top, git, trees, blobs };
}
