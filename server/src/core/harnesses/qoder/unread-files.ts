import { displayPath } from '../../base/files/paths';
import { listOf } from '../../base/text/wording';
import type { Exclusion } from '../../model/assembly';
import { commonFault } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import {
  scanFolders,
  unreadFilesAt,
  whyMisspelt,
  type UnreadPath,
} from '../../toolkit/unread-files';
import type { Candidates } from './candidates';
import type { LaunchContext } from './launch';
import { DEFAULT_FILE_NAME, localName, NAME } from './locations';

/** Other tools read these, so it is no fault that Qoder does not. */
const SHARED_NAMES = [
  DEFAULT_FILE_NAME,
  localName(DEFAULT_FILE_NAME),
  'AGENTS.override.md',
  'CLAUDE.md',
  'GEMINI.md',
];

/** Why a file of this name is not read, in a folder where `names` are. */
function whyMisnamed(name: string, names: readonly string[]): Exclusion | undefined {
  if (names.includes(name)) return undefined;
  const misspelt = whyMisspelt(NAME, name, names);
  if (misspelt) return misspelt;
  const isFault = name.toLowerCase() === 'qoder.md';
  if (!isFault && !SHARED_NAMES.includes(name)) return undefined;
  return { reason: `Qoder reads ${listOf(names)} here; context.fileName sets the names`, isFault };
}

/** Files that look like instructions and that the loader never opens. */
export function unreadFiles(
  { host, cwd, userRoot, folderName, settings: { fileNames } }: LaunchContext,
  { files, names, folders, misnamedRules }: Candidates,
): FileUse[] {
  const faultAt = (path: string, reason: string): UnreadPath => ({
    path,
    exclusion: commonFault(reason),
  });
  const userFile = displayPath(
    host,
    cwd,
    host.path.join(userRoot, fileNames[0] ?? DEFAULT_FILE_NAME),
  );
  const notLocal = `Qoder reads local files only in a project; add its text to ${userFile}`;
  const paths = [
    ...fileNames.map((name) => faultAt(host.path.join(userRoot, localName(name)), notLocal)),
    ...scanFolders(host, [userRoot], (name) => whyMisnamed(name, fileNames)),
    ...folders.flatMap((folder) => [
      ...scanFolders(host, [folder], (name) => whyMisnamed(name, names)),
      ...names.map((name) =>
        faultAt(
          host.path.join(folder, folderName, name),
          `Qoder reads ${name} beside ${folderName}, not inside it`,
        ),
      ),
    ]),
    ...misnamedRules.map((path) => faultAt(path, 'Qoder reads only rules whose names end in .md')),
  ];
  return unreadFilesAt(host, paths, files);
}
