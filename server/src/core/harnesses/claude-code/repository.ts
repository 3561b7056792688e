// What Claude Code keeps by repository, and what it leaves out in a git worktree.
import type { Host } from '../../base/files/host';
import { gitRootOf, isWithin, realPathOf } from '../../base/files/paths';
import type { Exclusion } from '../../model/assembly';
import { byDesign, commonFault } from '../../model/input-file';
import { isBare, worktreeOf, type Worktree } from '../../toolkit/worktrees';
import { LOCAL_FILE, NAME, OWN_FOLDER } from './locations';

export interface Repository {
  /** The real path by which memory, approvals and local settings go. Its worktrees share it. */
  readonly main: string;
  readonly worktree?: Worktree;
}

export function repositoryOf(host: Host, cwd: string): Repository {
  const worktree = worktreeOf(host, cwd);
  if (!worktree) return { main: realPathOf(host, gitRootOf(host, cwd) ?? cwd) };
  const { dir, base } = host.path.parse(worktree.gitFolder);
  return { main: base === '.git' ? dir : worktree.gitFolder, worktree };
}

/** For a project's file in the folder `base`, which the walk from a nested worktree passes. */
export function whyOfMainCheckout(
  host: Host,
  { main, worktree }: Repository,
  { path, base }: { readonly path: string; readonly base: string },
): Exclusion | undefined {
  if (!worktree || !isWithin(host, main, worktree.root)) return undefined;
  const folder = realPathOf(host, base);
  if (!isWithin(host, main, folder) || isWithin(host, worktree.root, folder)) return undefined;
  const reason = `in a git worktree, ${NAME} reads only ${LOCAL_FILE} from the repository's folders around it`;
  // Nothing is lost when the branch has its own copy. A bare repository has no copies.
  const name = host.path.relative(main, host.path.join(folder, host.path.relative(base, path)));
  const isCopy = host.files.stat(host.path.join(worktree.root, name)) && !isBare(host, worktree);
  return isCopy ? byDesign(reason) : commonFault(reason);
}

/** Reading a file in the folder where Claude Code makes its worktrees loads nothing from there. */
export const isAmongWorktrees = (host: Host, cwd: string, folder: string): boolean =>
  isWithin(host, host.path.join(cwd, OWN_FOLDER, 'worktrees'), folder);
