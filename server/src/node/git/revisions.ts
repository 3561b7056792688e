import type { FileReader, Host, Revision } from '../../core';
import { Checkout } from './checkout';
import { findCommit, headCommitId, listCommits, type Commit } from './commits';
import { openRepository, type GitRepository } from './repository';
import { RevisionReader } from './revision';
import { gitIn } from './run';

/** A workspace's revisions. Git is asked each thing once, so make another when the disk changes. */
export class Revisions {
  private readonly repository: GitRepository;
  private readonly checkout: Checkout;
  private readonly commits = new Map<string, Commit>();

  constructor(
    host: Host,
    private readonly folder: string,
  ) {
    this.repository = openRepository(host, folder);
    this.checkout = new Checkout(this.repository);
  }

  revision(ref: string, today: FileReader): Revision {
    const { repository, checkout } = this;
    const commit = this.commits.get(ref) ?? findCommit(repository.git, ref);
    this.commits.set(ref, commit);
    const files = new RevisionReader(repository, checkout, commit.tree, today);
    return {
      name: commit.id.startsWith(ref) ? commit.shortId : `${ref} (${commit.shortId})`,
      files,
      borrowed: files.borrowed,
      isTracked: (path) => checkout.standingOf(today.stat(path)?.realPath ?? path) === 'tracked',
    };
  }

  /** The latest commits that touched the workspace. */
  recent(count: number): Commit[] {
    const id = headCommitId(this.repository.git);
    return listCommits(gitIn(this.folder), [`--max-count=${count}`, id, '--', '.']);
  }
}
