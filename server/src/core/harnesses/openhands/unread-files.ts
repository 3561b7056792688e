import { ancestors, isWithin } from '../../base/files/paths';
import type { InputFile } from '../../model/assembly';
import { faulty, listFolder, openFile, skipped, spoilt, type Site } from './files';
import { memoryPathIn, STATE_FOLDER, stateFolderOf } from './locations';
import type { Settings } from './settings';
import { rootFilesIn } from './skills/project';

const MAX_FOREIGN_FILES = 100;
const SOUL = 'OpenHands reads only ~/.openhands/SOUL.md';
const FOREIGN = "it is another tool's, and OpenHands never reads it";

function foreignPaths({ host }: Site, root: string): string[] {
  const inside = (folder: string, ...rest: string[]): string[] =>
    listFolder(host, host.path.join(root, folder))
      .filter(({ kind }) => (kind === 'file') === (rest.length === 0))
      .slice(0, MAX_FOREIGN_FILES)
      .map(({ name }) => host.path.join(root, folder, name, ...rest));
  return [
    host.path.join(root, '.github', 'copilot-instructions.md'),
    ...inside('.cursor/rules'),
    ...inside('.claude/skills', 'SKILL.md'),
  ];
}

/** Files that look as if OpenHands would read them, in places where it never looks. */
export function unreadFiles(site: Site, { roots, workingDir, loads }: Settings): InputFile[] {
  const { host } = site;
  const unread = (path: string, isFault: boolean, reason: string): InputFile[] => {
    const file = openFile(site, path);
    return file ? [(isFault ? faulty : skipped)(file, reason)] : [];
  };
  const gitRoot = roots.at(-1) ?? workingDir;
  const between = ancestors(host, workingDir)
    .filter((folder) => !roots.includes(folder) && isWithin(host, gitRoot, folder))
    .flatMap((folder) => rootFilesIn(site, folder))
    .map((file) =>
      (loads.project && file.name === 'agents' ? spoilt : skipped)(
        file,
        'folders between the working directory and the git root are not read',
      ),
    );
  return [
    ...between,
    ...roots.flatMap((root) => [
      ...unread(host.path.join(root, 'SOUL.md'), false, SOUL),
      ...unread(host.path.join(root, STATE_FOLDER, 'SOUL.md'), true, SOUL),
      ...foreignPaths(site, root).flatMap((path) => unread(path, false, FOREIGN)),
    ]),
    ...unread(
      memoryPathIn(host, gitRoot),
      loads.memory,
      "project memory is read only from the working directory's .openhands/memory",
    ),
    ...unread(
      host.path.join(stateFolderOf(host), 'AGENTS.md'),
      true,
      'OpenHands has no global AGENTS.md; a plain file in ~/.agents/skills serves as one',
    ),
  ];
}
