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

/** The same without blocking: a search by path can walk all of a large repository's history. */
export const listCommitsLater = (
  folder: string,
  args: readonly string[],
  signal?: AbortSignal,
): Promise<Commit[]> => gitLater(folder, [...REV_LIST, ...args], signal).then(parseCommits);

/** Empty when the name stands for nothing. */
const idOf = (git: Git, name: string): string =>
  lineOf(git(['rev-parse', '--verify', '--quiet', name]));

/** The commit that a user's branch, tag, id or expression names. */
export function findCommit(git: Git, ref: string): Commit {
  // Git would take a name that starts with a dash for an option.
  const named = /^[-^]|\0|^[^:]*\.\./.test(ref) ? '' : idOf(git, ref);
  const id = named && idOf(git, `${named}^{commit}`);
  const [commit] = id ? listCommits(git, ['--max-count=1', id, '--']) : [];
  if (commit) return commit;
  throw new GitError(
    idOf(git, 'HEAD')
      ? `"${ref}" is not a commit, branch or tag of this repository.`
      : 'This repository has no commits yet.',
  );
}
