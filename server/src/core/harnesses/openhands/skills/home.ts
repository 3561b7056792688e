import { isFolder } from '../../../files/paths';
import { readJson } from '../../../files/read-json';
import { nodeAt, stringOf } from '../../../text/json';
import { stateFolderOf } from '../workspaces';
import { loadFolder, SKILL_FOLDERS } from './folder';
import { loadSkillFolders, separately } from './load';
import { accept, gather, type Found, type Search } from './skill';

const DEFAULT_MARKETPLACE = 'marketplaces/default.json';

/** With names not yet settled. */
export function userSkills(search: Search): Found {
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
  search: Search,
  marketplace: string | null = DEFAULT_MARKETPLACE,
): Found {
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
