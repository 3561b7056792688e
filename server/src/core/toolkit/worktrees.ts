// Linked git worktrees, read from git's own files. Git is not run.
import type { Host } from '../base/files/host';
import { gitRootOf, mayFollow, realPathOf, samePath } from '../base/files/paths';
import { readIfPossible } from '../base/files/read-text';

const MAX_BYTES = 4096;

export interface Worktree {
  /** The real path of its top folder. */
  readonly root: string;
  /** What all the worktrees share: the main checkout's `.git`, or a bare repository. */
  readonly gitFolder: string;
}

/**
 * The linked worktree that the folder is in. Claude Code 2.1.358 and Codex 0.177.3 both take it
 * for one only while the repository points back to it, which ends when it is copied or moved.
 */
export function worktreeOf(host: Host, folder: string): Worktree | undefined {
  const root = gitRootOf(host, realPathOf(host, folder));
  if (root === undefined) return undefined;

  function follow(from: string, name: string, prefix = ''): string | undefined {
    const file = host.path.join(from, name);
    const text = readIfPossible(host, file, MAX_BYTES)?.text.trim();
    if (!text?.startsWith(prefix)) return undefined;
    const target = host.path.resolve(from, text.slice(prefix.length).trim());
    return mayFollow(host, file, target) ? realPathOf(host, target) : undefined;
  }

  const own = follow(root, '.git', 'gitdir:');
  const [gitFolder, back] = own ? [follow(own, 'commondir'), follow(own, 'gitdir')] : [];
  const isLinked = gitFolder && back && samePath(host, back, host.path.join(root, '.git'));
  return isLinked ? { root, gitFolder } : undefined;
}

/** Whether the repository has no checkout of its own. */
export const isBare = (host: Host, { gitFolder }: Worktree): boolean =>
  /^\s*bare\s*=\s*true\b/im.test(
    readIfPossible(host, host.path.join(gitFolder, 'config'))?.text ?? '',
  );
