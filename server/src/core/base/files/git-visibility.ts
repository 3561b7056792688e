// Whether git would publish a file: what it ignores, wherever that is written, and what it tracks.
import { ignoreFilesAbove, type IgnoreFile } from './git-ignore';
import type { Host } from './host';
import { exactIgnoreRulesIn, ignoreRulesIn } from './ignore-rules';
import { ancestors, isWithin, relativePath, resolveUserPath } from './paths';
import { readIfPossible } from './read-text';

/** In a worktree or a submodule, `.git` is a file that names the folder. */
function gitFolders(host: Host, top: string): { own: string; common: string } {
  const dotGit = host.path.join(top, '.git');
  const named = /^gitdir: (.+)/.exec(readIfPossible(host, dotGit)?.text ?? '')?.[1];
  const own = named ? host.path.resolve(top, named.trim()) : dotGit;
  const common = readIfPossible(host, host.path.join(own, 'commondir'))?.text.trim();
  return { own, common: host.path.resolve(own, common ?? '.') };
}

/** The user's own list, then the repository's. */
function excludeFiles(host: Host, top: string): IgnoreFile[] {
  const { path: paths, home, env } = host;
  const { common } = gitFolders(host, top);
  const usual = paths.join(env.XDG_CONFIG_HOME || paths.join(home, '.config'), 'git');
  const configs = [paths.join(common, 'config'), paths.join(home, '.gitconfig')];
  const named = [...configs, paths.join(usual, 'config')]
    .map((path) => readIfPossible(host, path)?.text ?? '')
    .flatMap(
      (text) => /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]*[^"\s])/im.exec(text)?.[1] ?? [],
    );
  const users = named[0] ? resolveUserPath(host, top, named[0]) : paths.join(usual, 'ignore');
  return [users, paths.join(common, 'info', 'exclude')].flatMap((path) => {
    const source = readIfPossible(host, path);
    return source ? { path, source, folder: top } : [];
  });
}

/** In the index a path comes after its length, and before a NUL. */
function isTracked(host: Host, top: string, path: string): boolean {
  const indexPath = host.path.join(gitFolders(host, top).own, 'index');
  const index = host.files.stat(indexPath)?.kind === 'file' && host.files.open(indexPath);
  if (!index || 'error' in index) return false;
  const name = Buffer.from(relativePath(host, top, path));
  const entry = Buffer.concat([Buffer.of(name.length & 0xff), name, Buffer.of(0)]);
  return index.slice(0, index.bytes).includes(entry);
}

/** The list that keeps the file out of the repository at `top`, if one does. */
export function ignoredBy(host: Host, top: string, path: string): IgnoreFile | undefined {
  const rulesIn = ['win32', 'darwin'].includes(host.platform) ? ignoreRulesIn : exactIgnoreRulesIn;
  const excludes = excludeFiles(host, top);
  const steps = ancestors(host, path).filter((each) => each !== top && isWithin(host, top, each));
  // Nothing brings back a file in an ignored folder, so the outermost match decides.
  for (const step of steps.reverse()) {
    const verdictOf = ({ folder, source }: IgnoreFile) =>
      rulesIn(source).test(relativePath(host, folder, step) + (step === path ? '' : '/'));
    const deciding = [...excludes, ...ignoreFilesAbove(host, step, top)].findLast(
      (file) => verdictOf(file).ignored || verdictOf(file).unignored,
    );
    if (deciding && verdictOf(deciding).ignored) {
      return isTracked(host, top, path) ? undefined : deciding;
    }
  }
  return undefined;
}
