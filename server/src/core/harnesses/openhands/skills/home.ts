// The skills in the home folder: the user's own and the public ones.
import { isFolder } from '../../../base/files/paths';
import { nodeAt, stringOf } from '../../../base/syntax/json';
import { readJson } from '../../../config/config-file';
import { stateFolderOf } from '../locations';
import { loadFolder, SKILL_FOLDERS } from './folder';
import { loadSkillFolders, separately } from './load';
import { accept, gather, type SkillSearch, type SkillSet } from './skill';

const DEFAULT_MARKETPLACE = 'marketplaces/default.json';

/** Several may have one name. */
export function userSkills(search: SkillSearch): SkillSet {
  const { host } = search;
  const folders = gather(
    SKILL_FOLDERS.map((folder) => loadFolder(search, host.path.join(host.home, folder), 'user')),
  );
  const parent = host.path.join(stateFolderOf(host), 'skills', 'installed');
  const installed = separately(loadSkillFolders(search, parent, 'user'));
  // The search of the folder above took these for SKILL.md files that lie too deep.
  const paths = new Set([...installed.skills, ...installed.rejected].map(({ path }) => path));
  const rejected = folders.rejected.filter(({ path }) => !paths.has(path));
  return gather([{ ...folders, rejected }, installed]);
}

/** From the clone that OpenHands keeps. Its faults are not the user's, so they are not reported. */
export function publicSkills(
  search: SkillSearch,
  marketplace: string | null = DEFAULT_MARKETPLACE,
): SkillSet {
  const { host, caveats } = search;
  const clone = host.path.join(stateFolderOf(host), 'cache', 'skills', 'public-skills');
  if (!isFolder(host, clone)) {
    caveats.push('Public skills are not shown: OpenHands has not cloned them to this machine yet.');
    return accept();
  }
  caveats.push(
    'Public skills are those of the clone on this machine, which OpenHands updates at launch. Their order is not known.',
  );
  const { skills } = loadFolder(search, host.path.join(clone, 'skills'), 'public');
  const manifest = marketplace ? readJson(host, host.path.join(clone, marketplace)) : undefined;
  const listed = manifest && !('code' in manifest) && nodeAt(manifest, 'plugins')?.items;
  if (!listed)
    return marketplace && marketplace !== DEFAULT_MARKETPLACE ? accept() : accept(...skills);
  const names = new Set(listed.map((plugin) => stringOf(nodeAt(plugin, 'name'))));
  return accept(...skills.filter(({ name }) => names.has(name)));
}
