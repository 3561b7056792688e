import { subfoldersHolding } from '../../base/files/project-folders';
import { listOf } from '../../base/text/wording';
import type { Exclusion } from '../../model/assembly';
import { byDesign, fault } from '../../model/input-file';
import type { FileUse } from '../../toolkit/input-files';
import {
  scanFolders,
  unreadFilesAt,
  whyMisspelt,
  type UnreadPath,
} from '../../toolkit/unread-files';
import type { LaunchContext } from './launch';
import {
  FILE_NAME,
  FOLDER_NAME,
  isUserFolder,
  missedAbove,
  NAME,
  OWN_NAMES,
  realAncestors,
} from './locations';

/** Other tools read these, so it is no fault that Codex does not. */
const FOREIGN_NAMES = ['AGENTS.local.md', 'CLAUDE.md', 'GEMINI.md'];
const ABOVE_ROOT = byDesign(
  "Codex looks no higher than the project's root, which a marker such as .git sets",
);

/** Without its case, a missing "S" or the ".txt" that Notepad adds. */
const gistOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^agent\./, 'agents.')
    .replace(/\.md\.txt$/, '.md');

function whyNotInProject(name: string, names: readonly string[]): Exclusion | undefined {
  return FOREIGN_NAMES.includes(name) && !names.includes(name)
    ? byDesign('Codex reads it only if project_doc_fallback_filenames names it')
    : whyMisspelt(NAME, name, names, gistOf);
}

function whyNotInHome(name: string, names: readonly string[]): Exclusion | undefined {
  return names.includes(name) && !OWN_NAMES.includes(name)
    ? fault(`fallback names apply only in a project, so here Codex reads ${FILE_NAME}`)
    : whyMisspelt(NAME, name, OWN_NAMES, gistOf);
}

/** A folder with a file of its own may well be a project, so there the one above is no fault. */
function aboveTheRoot(
  { host, root, markers }: LaunchContext,
  known: readonly FileUse[],
): UnreadPath[] {
  const isMissed =
    !known.some(({ scope }) => scope === 'project') && missedAbove(host, root, markers);
  const noRoot = fault(
    `Codex reads no folder above the working one, as none has ${listOf(markers)} to mark the project's root`,
  );
  return realAncestors(host, root)
    .slice(1)
    .map((folder) => host.path.join(folder, FILE_NAME))
    .map((path, index) =>
      isMissed && index === 0
        ? { path, title: `../${FILE_NAME}`, exclusion: noRoot }
        : { path, exclusion: ABOVE_ROOT },
    );
}

/** Files that look like instructions and that Codex never opens. `known` are those that it does. */
export function unreadFiles(context: LaunchContext, known: readonly FileUse[]): FileUse[] {
  const { host, chain, names, codexHome, shown } = context;
  function inDotFolder(folder: string): UnreadPath[] {
    const own = host.path.join(folder, FOLDER_NAME);
    return (isUserFolder(host, codexHome, own) ? [] : OWN_NAMES).map((name) => ({
      path: host.path.join(own, name),
      exclusion: fault(`Codex reads ${name} beside ${FOLDER_NAME}, not inside it`),
    }));
  }
  const below = subfoldersHolding(host, context.cwd, names);
  const paths = [
    ...scanFolders(host, [codexHome], (name) => whyNotInHome(name, names)),
    ...chain.flatMap((folder) => [
      ...scanFolders(host, [folder], (name) => whyNotInProject(name, names)),
      ...inDotFolder(folder),
    ]),
    ...aboveTheRoot(context, known),
    ...scanFolders(host, below, (name, folder) =>
      names.includes(name)
        ? byDesign(`Codex looks in ${shown(folder)} only when it is started there or below`)
        : undefined,
    ),
  ];
  return unreadFilesAt(host, paths, known);
}
