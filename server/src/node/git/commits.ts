import { GitError, gitLater, lineOf, type Git } from './run';

export interface Commit {
  readonly id: string;
  readonly shortId: string;
  readonly tree: string;
  readonly date: Date;
  readonly subject: string;
}

const REV_LIST = ['rev-list', '--encoding=UTF-8', '--format=%h %T %ct %s'];

function parseCommits(output: string): Commit[] {
  const records = output.matchAll(/commit (\w+)[^\n]*\n(\w+) (\w+) (\d*) ([^\n]*)\n/gy);
  return Array.from(records, ([, id = '', shortId = '', tree = '', seconds, subject = '']) => {
    return { id, shortId, tree, date: new Date(1000 * Number(seconds)), subject };
  });
}

/** Newest first. `args` are those of `git rev-list`. */
export const listCommits = (git: Git, args: readonly string[]): Commit[] =>
  parseCommits(git([...REV_LIST, ...args]).toString());

/** Those that touch the paths, without blocking: that can walk all of a large repository's history. */
export function listCommitsLater(
  folder: string,
  args: readonly string[],
  pathspecs: readonly string[],
  signal?: AbortSignal,
): Promise<Commit[]> {
  const input = ['--', ...pathspecs, ''].join('\n');
  return gitLater(folder, [...REV_LIST, ...args, '--stdin'], input, signal).then(parseCommits);
}

/** Empty when the name stands for nothing. */
const idOf = (git: Git, name: string): string =>
  lineOf(git(['rev-parse', '--verify', '--quiet', name]));

export const hasCommits = (git: Git): boolean => idOf(git, 'HEAD') !== '';

export function headCommitId(git: Git): string {
  const id = idOf(git, 'HEAD');
  if (!id) throw new GitError('This repository has no commits yet.');
  return id;
}

/** The commit that a user's branch, tag, id or expression names. */
export function findCommit(git: Git, ref: string): Commit {
  // Git would take a name that starts with a dash for an option.
  const named = /^[-^]|\0|^[^:]*\.\./.test(ref) ? '' : idOf(git, ref);
  const id = named && idOf(git, `${named}^{commit}`);
  const [commit] = id ? listCommits(git, ['--max-count=1', id, '--']) : [];
  if (commit) return commit;
  // A repository with no commits has a better message.
  headCommitId(git);
  const isShallow = lineOf(git(['rev-parse', '--is-shallow-repository'])) === 'true';
  const advice = isShallow ? ' This is a shallow clone, so fetch that revision first.' : '';
  throw new GitError(`"${ref}" is not a commit, branch or tag of this repository.${advice}`);
}
