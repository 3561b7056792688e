import type { Host } from '../../base/files/host';
import { byDesign, commonFault, fault } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import {
  scanFolders,
  unreadFilesAt,
  whyMisspelt,
  type UnreadPath,
} from '../../toolkit/unread-files';
import type { Candidates } from './candidates';
import type { LaunchContext } from './launch';
import { AGENTS_FILE, LOCAL_FILE, MAIN_FILE, NAME, OWN_FOLDER } from './locations';

/** Other tools read these, so it is no fault that Claude Code does not. */
const FOREIGN_NAMES = ['AGENTS.local.md', 'AGENTS.override.md'];

function misnamedRule(host: Host, path: string): UnreadPath {
  const { name, ext } = host.path.parse(path);
  const properName = ext.toLowerCase() === '.md' ? `${name}.md` : undefined;
  return {
    path,
    exclusion: { ...commonFault(`${NAME} reads only rules whose names end in .md`), properName },
  };
}

/** Files that look like instructions and that the loader never opens. `known` are those it does. */
export function unreadFiles(
  { host, userRoot, shown }: LaunchContext,
  { folders, misnamedRules }: Candidates,
  known: readonly FileUse[],
): FileUse[] {
  const misplaced = (folder: string, name: string, reason: string): UnreadPath => ({
    path: host.path.join(folder, name),
    exclusion: fault(reason),
  });
  const otherThan = (names: readonly string[], folder: string): UnreadPath[] =>
    scanFolders(host, [folder], (name) =>
      FOREIGN_NAMES.includes(name)
        ? byDesign(`${NAME} never reads a file of this name`)
        : whyMisspelt(NAME, name, names),
    );

  const onlyMain = `in this folder, ${NAME} reads ${shown(host.path.join(userRoot, MAIN_FILE))}`;
  const paths = [
    ...[LOCAL_FILE, AGENTS_FILE].map((name) => misplaced(userRoot, name, onlyMain)),
    ...otherThan([MAIN_FILE], userRoot),
    ...folders.flatMap((folder) => {
      const own = host.path.join(folder, OWN_FOLDER);
      return [
        ...otherThan([MAIN_FILE, LOCAL_FILE, AGENTS_FILE], folder),
        ...otherThan([MAIN_FILE, AGENTS_FILE], own),
        misplaced(
          own,
          LOCAL_FILE,
          `${NAME} reads ${LOCAL_FILE} beside ${OWN_FOLDER}, not inside it`,
        ),
      ];
    }),
    ...misnamedRules.map((path) => misnamedRule(host, path)),
  ];
  return unreadFilesAt(host, paths, known);
}
