import { isFolder, realPathOf } from '../../../base/files/paths';
import {
  faulty,
  listFolder,
  openFile,
  skipped,
  spoilt,
  type Readable,
  type Unreadable,
} from '../files';
import { rootNameOf } from '../locations';
import type { Settings } from '../settings';
import { loadFolder, SKILL_FOLDERS } from './folder';
import { nestedRules } from './nested';
import { accept, gather, rawSkill, reject, type SkillSearch, type SkillSet } from './skill';

const SPREAD = "that makes OpenHands drop all root files and all of the project's skills";

type RootFile = (Readable | Unreadable) & { readonly name: string };

export function rootFilesIn(
  search: Pick<SkillSearch, 'host' | 'folder'>,
  root: string,
): RootFile[] {
  const { host } = search;
  return listFolder(host, root).flatMap((item) => {
    const name = rootNameOf(item.name);
    if (name === undefined) return [];
    const path = host.path.join(root, item.name);
    const file = isFolder(host, path) ? undefined : openFile(search, path);
    return file ? [{ ...file, name }] : [];
  });
}

function rootSkills({ host }: SkillSearch, files: readonly RootFile[]): SkillSet {
  return gather(
    files.map((file) => {
      if (file.error !== undefined) {
        return reject(faulty(file, file.source ? `${file.error}; ${SPREAD}` : file.error));
      }
      const first = files.find(
        ({ path }) => realPathOf(host, path) === realPathOf(host, file.path),
      );
      return first === file
        ? accept(rawSkill(file, file.name, 'project'))
        : reject(skipped(file, `it is the same file as ${first?.title}, which comes first`));
    }),
  );
}

/** Root files, nested files and the project's skills, in that order. Several may have one name. */
export function projectSkills(
  search: SkillSearch,
  { roots, workingDir, loads }: Settings,
): SkillSet {
  const rootFiles = roots.map((root) => rootFilesIn(search, root));
  const folders = roots.flatMap((root) =>
    SKILL_FOLDERS.map((folder) => search.host.path.join(root, folder)),
  );
  const found = gather([
    ...rootFiles.map((files) => rootSkills(search, files)),
    // The walk is the one costly step, and says nothing new about files that are turned off.
    loads.project ? nestedRules(search, workingDir, roots.at(-1) ?? workingDir) : accept(),
    ...folders.map((folder) => loadFolder(search, folder, 'project')),
  ]);
  const culprit = rootFiles.flat().find(({ error, source }) => error !== undefined && source);
  if (!culprit) return found;
  const reason = `${culprit.title} is not saved as UTF-8; ${SPREAD}`;
  return reject(...found.rejected, ...found.skills.map((skill) => spoilt(skill, reason)));
}
