// Which skills and commands are offered at the start, which wait, and why the rest are not.
import { isWithin, realPathOf, relativePath } from '../../../base/files/paths';
import type { Exclusion } from '../../../model/assembly';
import { byDesign, deferred, fault } from '../../../model/input-file';
import type { FileUse } from '../../../toolkit/input-files';
import { loadsOnRead } from '../../../toolkit/rule-folders';
import { firstOfEachName, unlisted } from '../../../toolkit/skills-list';
import type { LaunchContext } from '../launch';
import { NAME } from '../locations';
import { globsOf } from '../scoping';
import { BUNDLED_NAMES, COMMAND_NAMES } from './bundled';
import { noteLengthFor, type Offer } from './entry';
import { faultsIn } from './faults';
import { fieldsOf, MANUAL_KEY } from './fields';
import { byName, placesOf } from './places';
import { filesIn, skillsIn, type Found, type Search } from './search';

const PLAIN_NAME = /^[\p{L}\p{M}\p{N}_.:-]+$/u;

export interface Skills {
  /** In the order of the list. */
  readonly atStart: readonly Offer[];
  /** Those that wait for a file that their `paths` match. */
  readonly scoped: readonly Offer[];
  /** All that were found, offered or not, strongest first. */
  readonly all: readonly Found[];
  readonly unsent: readonly FileUse[];
}

const isScoped = ({ kind, place, source }: Found): boolean =>
  kind === 'skill' && place.plugin === undefined && globsOf(source).length > 0;

export function whyHidden({ settings }: LaunchContext, found: Found): Exclusion | undefined {
  const { name, source, place } = found;
  const { isManual, isDescribed, whenToUse } = fieldsOf(source);
  const isPlugins = place.plugin !== undefined;
  const override = isPlugins ? undefined : settings.skills.overrides.get(name);
  const onlyWhenCalled = `so it loads only when you type /${name}`;
  if (override === 'off') return byDesign('skillOverrides turns it off');
  if (override === 'user-invocable-only') {
    return deferred(`skillOverrides makes it ${override}, ${onlyWhenCalled}`);
  }
  if (isManual) return deferred(`it sets ${MANUAL_KEY}, ${onlyWhenCalled}`);
  if (/[<>]/.test(name)) return fault(`${NAME} lists no name that has < or > in it`);
  return isPlugins && !isDescribed && !whenToUse
    ? fault(`${NAME} lists a plugin's ${found.kind} only if it has a description`)
    : undefined;
}

/** Adds the `name` from front matter, where that is a plain word which nothing else answers to. */
export function withAlias(found: Found, taken: Set<string>): Offer {
  const { name } = fieldsOf(found.source);
  if (found.kind !== 'skill' || name === undefined || !PLAIN_NAME.test(name)) return found;
  const { plugin } = found.place;
  const alias = plugin === undefined || name.startsWith(`${plugin}:`) ? name : `${plugin}:${name}`;
  if (taken.has(alias) || COMMAND_NAMES.includes(alias)) return found;
  taken.add(alias);
  return { ...found, alias };
}

/** A file that links give several names goes by the first. One that arrives is no near miss. */
export function withoutTwins(
  { host, shown }: LaunchContext,
  searches: readonly Search[],
  known: readonly Found[] = [],
): Search {
  const firsts = new Map(known.map(({ path }) => [realPathOf(host, path), path]));
  const twins: FileUse[] = [];
  const sameAs = (path: string): Exclusion | undefined => {
    const first = firsts.get(realPathOf(host, path));
    return first === undefined ? undefined : byDesign(`it is the same file as ${shown(first)}`);
  };
  const found = searches
    .flatMap((search) => search.found)
    .filter((each) => {
      const exclusion = sameAs(each.path);
      if (exclusion) twins.push(unlisted(each, exclusion));
      else firsts.set(realPathOf(host, each.path), each.path);
      return !exclusion;
    });
  const others = searches
    .flatMap(({ unsent }) => unsent)
    .map((use) => ({ ...use, exclusion: sameAs(use.path) ?? use.exclusion }));
  return { found, unsent: [...twins, ...others] };
}

/** Skills; then the user's and the project's commands as one; added folders'; and plugins'. */
function search(context: LaunchContext): Search {
  const skills = placesOf(context, 'skills').map((place) => ({
    place,
    ...skillsIn(context, place),
  }));
  const commands = placesOf(context, 'commands').map((place) => ({
    place,
    ...filesIn(context, place, 'command'),
  }));
  const isOwn = ({ place }: (typeof skills)[number]): boolean => place.plugin === undefined;
  const own = commands.filter(isOwn);
  return withoutTwins(context, [
    ...skills.filter(isOwn),
    {
      found: own.flatMap(({ found }) => found).sort((a, b) => byName(a.name, b.name)),
      unsent: own.flatMap(({ unsent }) => unsent),
    },
    ...[...commands, ...skills].filter((each) => !isOwn(each)),
  ]);
}

/** An added folder's skill is not shadowed: it comes last, with that folder's name in front. */
function withAddedApart({ host, cwd }: LaunchContext, skills: readonly Found[]): Offer[] {
  const names = new Set<string>();
  const offers = skills.map((skill): Offer => {
    const {
      name,
      kind,
      place: { added },
    } = skill;
    const isNew = names.size < names.add(name).size;
    if (isNew || added === undefined || kind !== 'skill') return skill;
    const way = isWithin(host, cwd, added)
      ? relativePath(host, cwd, added)
      : host.path.basename(added);
    return { ...skill, name: `${way}:${name}`, noteLength: noteLengthFor(way, name) };
  });
  return offers.sort((a, b) => Number('noteLength' in a) - Number('noteLength' in b));
}

export function loadSkills(context: LaunchContext): Skills {
  const { found: all, unsent: unread } = search(context);
  const hidden: FileUse[] = [];
  const visible = all.filter((found) => {
    const exclusion = whyHidden(context, found);
    if (exclusion) hidden.push(unlisted(found, exclusion));
    else context.findings.push(...faultsIn(found));
    return !exclusion;
  });
  const { winners, shadowed } = firstOfEachName(
    withAddedApart(
      context,
      visible.filter((found) => !isScoped(found)),
    ),
    ({ name }) => name,
    context.shown,
  );
  const taken = new Set([...BUNDLED_NAMES, ...all.map(({ name }) => name)]);
  const atStart = winners.map((found) => withAlias(found, taken));
  const scoped = visible.filter(isScoped).map((found) => withAlias(found, taken));
  const waiting = scoped.map((each) =>
    unlisted(each, loadsOnRead(undefined, globsOf(each.source))),
  );
  return { atStart, scoped, all, unsent: [...waiting, ...hidden, ...shadowed, ...unread] };
}
