import { displayPath, isFolder } from '../../../base/files/paths';
import { readJson } from '../../../config/config-file';
import { readIfPossible } from '../../../base/files/read-text';
import { invalidConfig, type Finding } from '../../../model/finding';
import { nodeAt } from '../../../base/syntax/json';
import { listFolder, skipped, spoilt } from '../files';
import { loadSkill, loadSkillFolders, mayOpen, separately } from './load';
import { gather, reject, type SkillSet, type SkillSearch } from './skill';

const PLUGIN_FOLDERS = ['.agents/plugins', '.openhands/plugins'];
const MANIFESTS = ['.plugin/plugin.json', '.claude-plugin/plugin.json'];

interface Plugin extends SkillSet {
  readonly name: string;
  readonly folder: string;
}

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The manifest's name, or the folder's when there is no manifest. */
function nameOf({ host }: SkillSearch, folder: string): string | Finding {
  const manifest = MANIFESTS.map((name) => readJson(host, host.path.join(folder, name))).find(
    Boolean,
  );
  if (!manifest) return host.path.basename(folder);
  if ('code' in manifest) return manifest;
  if (!isStrictJson(readIfPossible(host, manifest.path)?.text ?? '')) {
    const message =
      'plugin.json must be plain JSON, with no comment, trailing comma or byte order mark.';
    return invalidConfig(manifest, message);
  }
  const name = nodeAt(manifest, 'name')?.value;
  return typeof name === 'string' ? name : invalidConfig(manifest, 'plugin.json needs a "name".');
}

function loadPlugin(search: SkillSearch, folder: string): Plugin {
  const { host } = search;
  const named = nameOf(search, folder);
  const name = typeof named === 'string' ? named : host.path.basename(folder);
  const commands = listFolder(host, host.path.join(folder, 'commands'))
    .filter((item) => item.name.endsWith('.md') && item.name !== 'README.md')
    .flatMap((item) =>
      loadSkill(search, host.path.join(folder, 'commands', item.name), {
        name: `${name}:${item.name.slice(0, -'.md'.length)}`,
        scope: 'plugin',
        form: 'command',
      }),
    );
  const skills = loadSkillFolders(search, host.path.join(folder, 'skills'), 'plugin');
  const found = separately([...skills, ...commands]);
  if (typeof named === 'string') return { name, folder, ...found };

  search.findings.push(named);
  const lost = found.skills.map((skill) =>
    spoilt(skill, `the manifest of the plugin ${host.path.basename(folder)} is not valid`),
  );
  return { name: folder, folder, ...reject(...lost, ...found.rejected) };
}

function pluginsUnder(search: SkillSearch, bases: readonly string[]): Plugin[] {
  const { host } = search;
  return bases
    .flatMap((base) => PLUGIN_FOLDERS.map((parent) => host.path.join(base, parent)))
    .flatMap((parent) => listFolder(host, parent).map(({ name }) => host.path.join(parent, name)))
    .filter((folder) => isFolder(host, folder) && mayOpen(search, folder))
    .map((folder) => loadPlugin(search, folder));
}

/** Of plugins with one name, the project's beats the user's, and otherwise the first wins. */
export function pluginSkills(search: SkillSearch, roots: readonly string[]): SkillSet {
  const { host } = search;
  const user = pluginsUnder(search, [host.home]);
  const project = pluginsUnder(
    search,
    roots.filter((root) => root !== host.home),
  );
  const winnerOf = (plugin: Plugin): Plugin =>
    [...project, ...user].find(({ name }) => name === plugin.name) ?? plugin;
  const all = [...user, ...project];
  const replaced = all.flatMap((plugin) => {
    const winner = winnerOf(plugin);
    const reason = `the plugin in ${displayPath(host, search.folder, winner.folder)} has the same name as its own`;
    return winner === plugin ? [] : plugin.skills.map((skill) => skipped(skill, reason));
  });
  return gather([...new Set(all.map(winnerOf)), reject(...replaced)]);
}
