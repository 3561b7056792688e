// The skills, commands and subagents that lie in one place, each under the name that its path gives.
import { isFolder, isWithin, relativePath } from '../../../base/files/paths';
import { readIfPossible, readText } from '../../../base/files/read-text';
import { byDesign, fault, misnamed } from '../../../model/input-file';
import type { FileUse } from '../../../toolkit/input-files';
import { findRules } from '../../../toolkit/rule-folders';
import { findSkills, SKILL_FILE } from '../../../toolkit/skills-folder';
import { unlisted, type Listable } from '../../../toolkit/skills-list';
import type { LaunchContext } from '../launch';
import { NAME } from '../locations';
import { byName, pluginsAmong, type Place } from './places';

export interface Found extends Listable {
  readonly kind: 'skill' | 'command' | 'subagent';
  readonly name: string;
  readonly place: Place;
}

export interface Search {
  /** By name. */
  readonly found: readonly Found[];
  readonly unsent: readonly FileUse[];
}

const named = ({ plugin }: Place, steps: readonly string[]): string =>
  [plugin ?? [], steps].flat().join(':');

function searchOf({ exclusion }: Place, found: readonly Found[], unsent: FileUse[]): Search {
  if (!exclusion) return { found: found.toSorted((a, b) => byName(a.name, b.name)), unsent };
  const all = [...found.map((each) => unlisted(each, exclusion)), ...unsent];
  return { found: [], unsent: all.map((use) => ({ ...use, exclusion })) };
}

export function skillsIn(context: LaunchContext, place: Place): Search {
  const { skills, unread } = findSkills(context, place.path, {
    harnessName: NAME,
    scope: place.scope,
    readsTop: place.plugin !== undefined,
    keepsAliases: true,
  });
  const found = skills.map(({ path, source, scope, folderName }): Found => {
    return { path, source, scope, place, kind: 'skill', name: named(place, [folderName]) };
  });
  const hasDeep = unread.some(({ path }) => path.endsWith(SKILL_FILE));
  const plugins = hasDeep ? pluginsAmong(context, place.path) : [];
  const isInPlugin = ({ path }: FileUse): boolean =>
    plugins.some((each) => isWithin(context.host, each, path));
  const exclusion = byDesign("it is in a project's plugin, which a headless session does not load");
  return searchOf(
    place,
    found,
    unread.map((use) => (isInPlugin(use) ? { ...use, exclusion } : use)),
  );
}

/** Markdown files at any depth. A command's folder with a SKILL.md in it is that one command. */
export function filesIn(
  context: LaunchContext,
  place: Place,
  kind: 'command' | 'subagent',
): Search {
  const { host } = context;
  const { path: root, scope } = place;
  const isOneFile = !isFolder(host, root);
  const top = isOneFile ? host.path.dirname(root) : root;
  const { rules: paths, misnamed: others } = isOneFile
    ? { rules: [root].filter((path) => path.endsWith('.md')), misnamed: [] }
    : findRules(context, root, '.md');
  const isWhole = (path: string): boolean =>
    kind === 'command' && host.path.basename(path).toUpperCase() === SKILL_FILE.toUpperCase();
  const wholeFolders = new Set(paths.filter(isWhole).map((path) => host.path.dirname(path)));

  const unsent = others
    .filter((path) => /\.md$/i.test(path))
    .map((path): FileUse => {
      const exclusion = misnamed(NAME, `${host.path.parse(path).name}.md`);
      return { path, scope, role: 'listed', source: readIfPossible(host, path), exclusion };
    });
  const found = paths.flatMap((path): Found | [] => {
    const source = readText(host, path) ?? { error: 'it is gone' };
    if ('error' in source) {
      unsent.push({ path, scope, role: 'listed', exclusion: fault(source.error) });
      return [];
    }
    const steps = relativePath(host, top, path).slice(0, -'.md'.length).split('/');
    if (isWhole(path)) steps.pop();
    else if (wholeFolders.has(host.path.dirname(path))) {
      const reason = `the ${SKILL_FILE} beside it is the folder's one command`;
      unsent.push(unlisted({ path, source, scope }, byDesign(reason)));
      return [];
    }
    const name = named(place, steps.length > 0 ? steps : [host.path.basename(top)]);
    return { path, source, scope, place, kind, name };
  });
  return searchOf(place, found, unsent);
}
