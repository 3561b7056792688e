import { ignoreFilesAbove, ignoreTestBelow } from '../../../base/files/git-ignore';
import { MAX_FILES, type FolderItem, type Host } from '../../../base/files/host';
import { relativePath } from '../../../base/files/paths';
import { isOffLimits } from '../../../base/files/project-folders';
import { walkFolders } from '../../../base/files/walk';
import { memoize } from '../../../base/memoize';
import { depthFirst } from '../../../base/text/order';
import { formatNumber } from '../../../base/text/wording';
import { faulty, openFile } from '../files';
import { rootNameOf } from '../locations';
import { mayOpen } from './load';
import { accept, gather, rawSkill, reject, type SkillSearch, type SkillSet } from './skill';

/** A listing keeps its identity until the disk changes, so a keystroke sifts none again. */
const rootNamesIn = memoize((listing: readonly FolderItem[]) =>
  listing.filter(({ name, kind }) => kind !== 'folder' && rootNameOf(name)).map(({ name }) => name),
);

function isRepository({ files, path }: Host, root: string): boolean {
  const git = path.join(root, '.git');
  return files.stat(git)?.kind === 'file' || files.stat(path.join(git, 'objects')) !== undefined;
}

/** Git is never run, so its list is approximated by a walk that honours .gitignore files. */
function nestedPaths(
  { host, caveats }: SkillSearch,
  workingDir: string,
  gitRoot: string,
): string[] {
  const usesGit = isRepository(host, gitRoot);
  const ignores = usesGit
    ? ignoreTestBelow(host, workingDir, ignoreFilesAbove(host, workingDir, gitRoot))
    : undefined;
  const { paths, isComplete } = walkFolders(host, workingDir, {
    skips: (name, parent) =>
      ignores
        ? name === '.git' || name === 'node_modules' || ignores(parent, name, true)
        : isOffLimits(name),
  });
  if (!isComplete) {
    caveats.push(
      `The search for nested instruction files stopped at its limit of ${formatNumber(MAX_FILES)} folders. They are not in the system prompt.`,
    );
  }
  return paths.slice(1).flatMap((folder) =>
    rootNamesIn(host.files.list(folder))
      .filter((name) => !ignores?.(folder, name, false))
      .map((name) => host.path.join(folder, name)),
  );
}

/** An AGENTS.md or the like below the working directory is a rule for the files below it. */
export function nestedRules(search: SkillSearch, workingDir: string, gitRoot: string): SkillSet {
  const { host } = search;
  const places = nestedPaths(search, workingDir, gitRoot)
    .map((path) => ({ path, folder: relativePath(host, workingDir, host.path.dirname(path)) }))
    .sort((a, b) => depthFirst('/')(a.folder, b.folder));
  return gather(
    places.flatMap(({ path, folder }) => {
      const file = mayOpen(search, path) && openFile(search, path);
      if (!file) return [];
      if (file.error !== undefined) return reject(faulty(file, file.error));
      const skill = rawSkill(file, `${rootNameOf(host.path.basename(path))}:${folder}`, 'project');
      return accept({ ...skill, trigger: { kind: 'paths', values: [`${folder}/**`] } });
    }),
  );
}
