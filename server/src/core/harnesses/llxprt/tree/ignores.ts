import ignore, { type Ignore } from 'ignore';
import { ancestors, isWithin, relativePath } from '../../../files/paths';
import { readIfPossible } from '../../../files/read-text';
import type { Host, SourceText } from '../../../host';
import { remember, rememberText } from '../../../text/remember';
import type { SetUp } from '../set-up';

/** Given a folder, the test of whether a name in it is ignored. */
export type Ignores = (folder: string) => (name: string) => boolean;

const rulesIn = remember(({ text }: SourceText): Ignore => {
  const rules = ignore({ allowRelativePaths: true });
  for (const line of text.split(/\r?\n/)) {
    try {
      rules.add(line.trimStart());
    } catch {
      // A pattern that does not compile matches nothing.
    }
  }
  return rules;
});

/**
 * The harness tests a folder's name without a final slash, so `out/` hides what is in that folder
 * and not the folder itself.
 */
export function ignoresOf(
  host: Host,
  { cwd, repository }: Pick<SetUp, 'cwd' | 'repository'>,
  respectsGit: boolean,
): Ignores {
  const sourceAt = rememberText(Infinity, (path) => readIfPossible(host, path));

  /** `files` pairs each ignore file with the folder that it rules. The last to match decides. */
  function testIn(folder: string, files: readonly [string, string][]): (name: string) => boolean {
    const layers = files.flatMap(([path, base]) => {
      const source = isWithin(host, base, folder) && sourceAt(path);
      const prefix = relativePath(host, base, folder);
      return source ? [{ rules: rulesIn(source), prefix: prefix && `${prefix}/` }] : [];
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
