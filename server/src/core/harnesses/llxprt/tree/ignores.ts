import { ignoreRulesIn } from '../../../base/files/ignore-rules';
import { ancestors, isWithin, relativePath } from '../../../base/files/paths';
import { readIfPossible } from '../../../base/files/read-text';
import { memoizeText } from '../../../base/memoize';
import type { LaunchState } from '../launch';

/** Given a folder, the test of whether a name in it is ignored. */
export type Ignores = (folder: string) => (name: string) => boolean;

/**
 * The harness tests a folder's name without a final slash, so `out/` hides what is in that folder
 * and not the folder itself.
 */
export function ignoresOf({ host, cwd, repository }: LaunchState, respectsGit: boolean): Ignores {
  const sourceAt = memoizeText(Infinity, (path) => readIfPossible(host, path));

  /** `files` pairs each ignore file with the folder that it rules. The last to match decides. */
  function testIn(folder: string, files: readonly [string, string][]): (name: string) => boolean {
    const layers = files.flatMap(([path, base]) => {
      const source = isWithin(host, base, folder) && sourceAt(path);
      const prefix = relativePath(host, base, folder);
      return source ? [{ rules: ignoreRulesIn(source), prefix: prefix && `${prefix}/` }] : [];
    });
    return (name) =>
      layers
        .map(({ rules, prefix }) => rules.test(prefix + name))
        .findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
  }

  return (folder) => {
    const byOwnFile = testIn(folder, [[host.path.join(cwd, '.llxprtignore'), cwd]]);
    if (!respectsGit || !repository || !isWithin(host, repository, folder)) return byOwnFile;
    const levels = ancestors(host, folder).filter((each) => each.length >= repository.length);
    const byGit = testIn(folder, [
      [host.path.join(repository, '.git', 'info', 'exclude'), repository],
      ...levels
        .toReversed()
        .map((level): [string, string] => [host.path.join(level, '.gitignore'), level]),
    ]);
    return (name) => name === '.git' || byGit(name) || byOwnFile(name);
  };
}
