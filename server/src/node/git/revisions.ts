import path from 'node:path';
import type { FileReader, Host, Revision } from '../../core';
import { realPathOf } from '../disk';
import { Checkout } from './checkout';
import { findCommit, hasCommits, headCommitId, listCommits, type Commit } from './commits';
import { openRepository, type GitRepository } from './repository';
import { RevisionReader } from './revision';
import { fieldsOf, gitIn } from './run';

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
      isTracked: (file) => checkout.standingOf(today.stat(file)?.realPath ?? file) === 'tracked',
    };
  }

  hasCommits(): boolean {
    return hasCommits(this.repository.git);
  }

  /** Each file's path at that revision, by its path in the index. Paths go through the folder as it was given. */
  renamesSince(ref: string): Map<string, string> {
    const { git, top } = this.repository;
    const { tree } = this.commits.get(ref) ?? findCommit(git, ref);
    const flags = ['--cached', '--find-renames', '--diff-filter=R', '--name-status', '-z'];
    const fields = fieldsOf(git(['diff-index', ...flags, tree, '--']));
    const base = path.resolve(this.folder, path.relative(realPathOf(this.folder), top));
    const renames = new Map<string, string>();
    for (let at = 0; at < fields.length; at += 3) {
      const [from = '', to = ''] = fields.slice(at + 1, at + 3);
      renames.set(path.join(base, to), path.join(base, from));
    }
    return renames;
  }

  /** The latest commits that touched the workspace. */
  recent(count: number): Commit[] {
    const id = headCommitId(this.repository.git);
    return listCommits(gitIn(this.folder), [`--max-count=${count}`, id, '--', '.']);
  }
}
