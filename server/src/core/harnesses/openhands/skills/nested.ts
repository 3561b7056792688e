import { ancestors, isWithin, relativePath } from '../../../files/paths';
import { MAX_FILES, type FileReader, type Host } from '../../../host';
import { remember } from '../../../text/remember';
import { formatNumber } from '../../../text/wording';
import { faulty, openFile } from '../files';
import { byCodePoint } from '../python-text';
import { ignoreFileIn, isIgnored, type IgnoreFile } from '../../../files/git-ignore';
import { mayOpen } from './load';
import { accept, gather, rawSkill, reject, rootNameOf, type Found, type Search } from './skill';

type Listing = ReturnType<FileReader['list']>;

/** A listing keeps its identity until the disk changes, so a keystroke sifts none again. */
const worthSeeing = remember((listing: Listing) =>
  listing.filter(({ name, kind }) => (kind === 'folder' ? name !== '.git' : rootNameOf(name))),
);

function isRepository({ files, path }: Host, root: string): boolean {
  const git = path.join(root, '.git');
  return files.stat(git)?.kind === 'file' || files.stat(path.join(git, 'objects')) !== undefined;
}

/** Git is never run, so its list is approximated by a walk that honours .gitignore files. */
function nestedPaths({ host, caveats }: Search, workingDir: string, gitRoot: string): string[] {
  const usesGit = isRepository(host, gitRoot);
  const above = ancestors(host, workingDir)
    .slice(1)
    .filter((folder) => usesGit && isWithin(host, gitRoot, folder))
    .reverse();
  const queue: { folder: string; ignores: readonly IgnoreFile[] }[] = [
    { folder: workingDir, ignores: above.flatMap((folder) => ignoreFileIn(host, folder)) },
  ];
  const paths: string[] = [];
  for (const [index, { folder, ignores: outer }] of queue.entries()) {
    if (index === MAX_FILES) {
      caveats.push(
        `The search for nested instruction files stopped at its limit of ${formatNumber(MAX_FILES)} folders. They are not in the system prompt.`,
      );
      break;
    }
    const ignores = usesGit ? [...outer, ...ignoreFileIn(host, folder)] : outer;
    for (const { name, kind } of worthSeeing(host.files.list(folder))) {
      const path = host.path.join(folder, name);
      if (isIgnored(host, ignores, path, kind === 'folder')) continue;
      if (kind !== 'folder') {
        if (index > 0) paths.push(path);
      } else if (name !== 'node_modules' && (usesGit || !name.startsWith('.'))) {
        queue.push({ folder: path, ignores });
      }
    }
  }
  return paths;
}

/** An AGENTS.md or the like below the working directory is a rule for the files below it. */
export function nestedRules(search: Search, workingDir: string, gitRoot: string): Found {
  const { host } = search;
  const places = nestedPaths(search, workingDir, gitRoot)
    .map((path) => ({ path, folder: relativePath(host, workingDir, host.path.dirname(path)) }))
    .sort((a, b) => byCodePoint(a.folder.replaceAll('/', '\0'), b.folder.replaceAll('/', '\0')));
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
