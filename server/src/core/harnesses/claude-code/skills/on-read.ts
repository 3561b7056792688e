// The skills that are offered once the agent has read a file: a subfolder's, and those with `paths`.
import { ignoreFilesAbove, isIgnored } from '../../../base/files/git-ignore';
import { ancestors, gitRootOf, isWithin, relativePath } from '../../../base/files/paths';
import { byDesign } from '../../../model/input-file';
import type { FileUse } from '../../../toolkit/input-files';
import { loadsOnRead } from '../../../toolkit/rule-folders';
import { unlisted } from '../../../toolkit/skills-list';
import { nestedFolders } from '../candidates';
import type { LaunchContext } from '../launch';
import { NAME, OWN_FOLDER } from '../locations';
import { coversFile } from '../scoping';
import { BUNDLED_NAMES } from './bundled';
import { noteLengthFor, type Offer } from './entry';
import { faultsIn } from './faults';
import { whyHidden, withAlias, withoutTwins, type Skills } from './load';
import { byName, whyOff } from './places';
import { skillsIn, type Found } from './search';

export interface Arrival {
  readonly read: string;
  /** How many folders of skills the read brings to light. */
  readonly folders: number;
  readonly offers: readonly Offer[];
}

export interface LaterSkills {
  readonly arrivals: readonly Arrival[];
  readonly unsent: readonly FileUse[];
}

interface Nested {
  readonly folder: string;
  readonly skills: readonly Found[];
}

function isGitIgnored({ host }: LaunchContext, folder: string): boolean {
  const top = gitRootOf(host, folder);
  return ancestors(host, folder).some(
    (each) =>
      top !== undefined &&
      each.length > top.length &&
      isIgnored(host, ignoreFilesAbove(host, each, top), each, true),
  );
}

function nestedSkills(context: LaunchContext, { all }: Skills, unsent: FileUse[]): Nested[] {
  const { host, findings, shown } = context;
  const folders = nestedFolders(context).flatMap((folder) => {
    const path = host.path.join(folder, OWN_FOLDER, 'skills');
    if (!host.files.stat(path)) return [];
    const ignored = isGitIgnored(context, folder)
      ? byDesign(`${NAME} passes over the skills of a folder that git ignores`)
      : undefined;
    const exclusion = whyOff(context, 'project') ?? ignored;
    return { folder, place: { path, scope: 'project' as const, exclusion } };
  });
  const searches = folders.map(({ place }) => skillsIn(context, place));
  const { found, unsent: unread } = withoutTwins(context, searches, all);
  unsent.push(...unread);
  const distinct = new Set(found);
  return folders.map(({ folder }, index) => ({
    folder,
    skills: (searches[index]?.found ?? []).filter((skill) => {
      if (!distinct.has(skill)) return false;
      const exclusion = whyHidden(context, skill);
      unsent.push(unlisted(skill, exclusion ?? loadsOnRead(shown(folder))));
      if (!exclusion) findings.push(...faultsIn(skill));
      return !exclusion;
    }),
  }));
}

/** A name that another skill has too gets its folder in front. */
function offersOf({ host, cwd }: LaunchContext, known: readonly Nested[], { all }: Skills) {
  const atTop = new Set([...BUNDLED_NAMES, ...all.map(({ name }) => name)]);
  const counts = new Map<string, number>();
  for (const { name } of known.flatMap(({ skills }) => skills)) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const taken = new Set([...atTop, ...counts.keys()]);
  return known.flatMap(({ folder, skills }) =>
    skills.map((skill) => {
      const [{ name }, way] = [skill, relativePath(host, cwd, folder)];
      const noteLength = noteLengthFor(way, atTop.has(name) ? name : undefined);
      const isShared = atTop.has(name) || counts.get(name) !== 1;
      const named = isShared ? { ...skill, name: `${way}:${name}` } : withAlias(skill, taken);
      return { key: name, offer: { ...named, noteLength } };
    }),
  );
}

export function skillsOnRead(context: LaunchContext, skills: Skills): LaterSkills {
  const { host, cwd, reads } = context;
  const unsent: FileUse[] = [];
  const nested = nestedSkills(context, skills, unsent);
  const sent = new Set(skills.atStart.map(({ name }) => name));
  const entered = new Set<Nested>();
  const arrivals = reads.map((read) => {
    const before = entered.size;
    for (const each of nested) {
      if (each.skills.length > 0 && isWithin(host, each.folder, read)) entered.add(each);
    }
    const known = nested.filter((each) => entered.has(each));
    const matching = skills.scoped
      .filter(({ source }) => coversFile(host, source, cwd, read))
      .map((offer) => ({ key: offer.name, offer }));
    const offers = [...offersOf(context, known, skills), ...matching]
      .sort((a, b) => byName(a.key, b.key))
      .flatMap(({ offer }) => (sent.size < sent.add(offer.name).size ? offer : []));
    return { read, folders: entered.size - before, offers };
  });
  return { arrivals, unsent };
}
