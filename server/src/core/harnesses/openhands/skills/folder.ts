import { displayPath, mayFollow, NOT_FOLLOWED, relativePath } from '../../../base/files/paths';
import type { Exclusion, InputFile } from '../../../model/assembly';
import { byDesign, fault, notLoaded } from '../../../model/input-file';
import { faulty, listFolder, openFile, spoilt } from '../files';
import {
  failedFile,
  loadSkill,
  loadSkillFolders,
  mayOpen,
  skillFileIn,
  type Failure,
} from './load';
import { onePerName } from './names';
import {
  accept,
  gather,
  isSkillFile,
  reject,
  type Scope,
  type Skill,
  type SkillSearch,
  type SkillSet,
} from './skill';

export const SKILL_FOLDERS = ['.agents/skills', '.openhands/skills', '.openhands/microagents'];

/** Markdown files outside any skill's own folder, sorted one component at a time. */
function looseFiles(search: SkillSearch, folder: string, isTop = true): string[] {
  const { host } = search;
  return listFolder(host, folder).flatMap(({ name, kind }) => {
    const path = host.path.join(folder, name);
    if (kind !== 'folder') return /\.md$/i.test(name) ? [path] : [];
    if (isTop && skillFileIn(search, path)) return [];
    return mayOpen(search, path) ? looseFiles(search, path, false) : [];
  });
}

function whyPassedOver(name: string): Exclusion | undefined {
  if (name === 'README.md') return byDesign('a README.md is not a skill');
  if (isSkillFile(name)) return fault('it must be exactly one folder below the skills folder');
  if (name.endsWith('.md')) return undefined;
  const properName = name.replace(/\.md$/i, '.md');
  return { reason: 'its name must end in lower-case ".md"', isFault: true, properName };
}

/** The folder, or the linked skills in it, that an untrusted workspace may not lead to. */
function blockedLinks({ host, folder: opened }: SkillSearch, folder: string): InputFile[] {
  const links = listFolder(host, folder).filter(({ kind }) => kind === 'link');
  return [folder, ...links.map(({ name }) => host.path.join(folder, name))]
    .filter((path) => host.files.stat(path)?.kind === 'folder' && !mayFollow(host, path, path))
    .map((path) =>
      faulty({ path, title: displayPath(host, opened, path), role: 'listed' }, NOT_FOLLOWED),
    );
}

/** Plain files without a trigger, then those with one, then SKILL.md skills. */
function inGroups(skills: readonly Skill[]): SkillSet {
  const groupOf = ({ form, trigger }: Skill): number => (form !== 'plain' ? 2 : trigger ? 1 : 0);
  return gather(
    [0, 1, 2].map((group) =>
      onePerName(accept(...skills.filter((skill) => groupOf(skill) === group)), 'last'),
    ),
  );
}

export function loadFolder(search: SkillSearch, folder: string, scope: Scope): SkillSet {
  const { host } = search;
  const outcomes = loadSkillFolders(search, folder, scope);
  const passedOver = blockedLinks(search, folder);
  for (const path of looseFiles(search, folder)) {
    const passed = whyPassedOver(host.path.basename(path));
    const name = relativePath(host, folder, path).slice(0, -'.md'.length);
    if (!passed) outcomes.push(...loadSkill(search, path, { name, scope, form: 'plain' }));
    const file = passed && mayOpen(search, path) && openFile(search, path);
    if (file) passedOver.push(notLoaded(file, passed));
  }

  const skills = outcomes.filter((each): each is Skill => !('cause' in each));
  const failures = outcomes.filter((each): each is Failure => 'cause' in each);
  const shown = displayPath(host, search.folder, folder);
  const spread = `; that makes OpenHands drop every skill in that folder (${shown})`;
  const failed = failures.map((each) => failedFile(each, each.spoilsFolder ? spread : ''));
  const culprit = failures.find(({ spoilsFolder }) => spoilsFolder);
  const lost = (skill: Skill): InputFile =>
    spoilt(skill, `${culprit?.file.title} has a fault, ${culprit?.cause}${spread}`);
  return gather([
    culprit ? reject(...skills.map(lost)) : inGroups(skills),
    reject(...failed, ...passedOver),
  ]);
}
