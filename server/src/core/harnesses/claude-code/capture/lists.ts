// The lists of skills and of subagents in a real prompt.
import { readIfPossible } from '../../../base/files/read-text';
import { memoize } from '../../../base/memoize';
import type { Assembly, Section } from '../../../model/assembly';
import { contributionsOf } from '../../../model/queries';
import { bodyText, catalogueOf } from '../../../model/render';
import { capturedSection, sentFile } from '../../../toolkit/captured-parts';
import { builtinSection } from '../../../toolkit/sections';
import { tokensIn } from '../builtins';
import type { Catalogues } from '../catalogues';
import type { LaunchContext } from '../launch';
import { BUNDLED_NAMES, bundledFrom, type Bundled } from '../skills/bundled';
import { installedEntry } from '../skills/list';
import { byName } from '../skills/places';
import type { Found } from '../skills/search';
import { BUILT_IN_SUBAGENTS } from '../subagents/built-in';
import { marksOf, placeOf, type Reminder } from './parts';

const ENTRY = /^- (\S+?)(?: \(\S+\))?(?:: |$)/;
const SUBAGENT_END = /\(Tools: .*\)$/;

interface Entry {
  readonly name: string;
  readonly line: string;
}

/** A description may have lines that look like entries. A transcript names the true ones. */
const parseList = memoize(({ kind, text, names }: Reminder) => {
  const lines = text.split('\n');
  const end = kind === 'subagents' ? lines.findLastIndex((line) => SUBAGENT_END.test(line)) + 1 : 0;
  const entries: Entry[] = [];
  const head: string[] = [];
  for (const line of lines.slice(0, end || undefined)) {
    const [last, next] = [entries.at(-1), names?.[entries.length]];
    const isNext =
      line.startsWith(`- ${next}`) && /^(?::| \(|$)/.test(line.slice(`- ${next}`.length));
    const isOpen = end > 0 && last && !SUBAGENT_END.test(last.line);
    const known = isNext ? next : undefined;
    const guessed = isOpen ? undefined : ENTRY.exec(line)?.[1];
    const name = names ? known : guessed;
    if (name !== undefined) entries.push({ name, line });
    else if (last) entries[entries.length - 1] = { ...last, line: `${last.line}\n${line}` };
    else head.push(line);
  }
  const advice = end > 0 ? lines.slice(end).join('\n').trim() : '';
  return { head: head.join('\n').trimEnd(), entries, advice };
});

function framed(part: Reminder, entries: readonly Section[]): Section[] {
  const [place, { head, advice }] = [placeOf(part), parseList(part)];
  return [
    capturedSection(place, marksOf(part.kind).title, head),
    ...entries.map((entry, index) => ({
      ...entry,
      joiner: index === 0 && part.kind === 'skills' ? undefined : '\n',
    })),
    ...(advice ? [capturedSection(place, 'Advice on subagents', advice)] : []),
  ];
}

/** A command in a subfolder has a name like a plugin's, so the plugin has to be on record. */
const recordsOfPlugins = memoize(({ host, userRoot, settings }: LaunchContext): string =>
  [host.path.join(userRoot, 'plugins', 'installed_plugins.json'), ...settings.paths]
    .map((path) => readIfPossible(host, path)?.text)
    .join(),
);

const isPlugins = (context: LaunchContext, name: string): boolean =>
  name.includes(':') && recordsOfPlugins(context).includes(`"${name.split(':')[0]}@`);

/** The entries that no file of the user's gave. The bundled ones are the end of the list. */
export function installedSkills(
  context: LaunchContext,
  { skills }: Catalogues,
  part: Reminder,
): Map<Entry, Bundled> {
  const { entries } = parseList(part);
  const isOwn = (name: string): boolean => skills.all.some((each) => each.name === name);
  const start = BUNDLED_NAMES.filter((name) => !isOwn(name))
    .map((name) => entries.findLastIndex((entry) => entry.name === name))
    .find((index) => index !== -1);
  return new Map(
    entries.flatMap((entry, index): [Entry, Bundled][] => {
      const bundled = bundledFrom(entry.name, entry.line);
      if (index >= (start ?? Infinity)) return [[entry, bundled]];
      if (isOwn(entry.name) || !isPlugins(context, entry.name)) return [];
      return [[entry, { ...bundled, isPlugins: true, isProtected: false }]];
    }),
  );
}

/** `listed` is today's list, heading first, as it is with the installed skills. */
export const skillsToday = (listed: readonly Section[], part: Reminder): Section[] =>
  framed(part, listed.slice(1));

function installedSubagents(
  context: LaunchContext,
  own: readonly Found[],
  part: Reminder,
): Entry[] {
  const builtIn = part.builtInNames ?? BUILT_IN_SUBAGENTS.map(({ name }) => name);
  const isOwn = (name: string): boolean => own.some((each) => each.name === name);
  return parseList(part).entries.filter(({ name }) =>
    builtIn.includes(name)
      ? part.builtInNames !== undefined || !isOwn(name)
      : !isOwn(name) && isPlugins(context, name),
  );
}

const subagentEntry = (part: Reminder, { name, line }: Entry): Section =>
  capturedSection(placeOf(part), name, line, {
    catalogue: name.includes(':') ? 'Plugin subagents' : 'Built-in subagents',
  });

const ownSubagents = ({ subagents }: Catalogues): Found[] =>
  subagents.all.filter((each) => 'source' in each);

export function subagentsToday(
  context: LaunchContext,
  catalogues: Catalogues,
  listed: readonly Section[],
  part: Reminder,
): Section[] {
  const own = ownSubagents(catalogues);
  const sentNames = parseList(part).entries.map(({ name }) => name);
  const installed = installedSubagents(context, own, part);
  const isWanted = ({ name }: Entry): boolean =>
    !context.deniedTools.has(`Agent(${name})`) && !own.some((each) => each.name === name);
  const entries = installed
    .filter(isWanted)
    .map((entry) => ({ name: entry.name, section: subagentEntry(part, entry) }));
  for (const each of catalogues.subagents.all) {
    const { name } = each;
    // A built-in one that a file of the user's then replaced has an entry that is not known.
    const wasReplaced = sentNames.includes(name) && !installed.some((entry) => entry.name === name);
    const section =
      'source' in each
        ? listed.find((entry) => entry.kind === 'file' && entry.path === each.path)
        : wasReplaced && builtinSection(placeOf(part), name, tokensIn(each.entry));
    if (section) entries.push({ name, section });
  }
  entries.sort((a, b) => byName(a.name, b.name));
  return framed(
    part,
    entries.map(({ section }) => section),
  );
}

/** An entry whose file is gone gets the path that such a file most often has. */
export function listAsSent(
  context: LaunchContext,
  catalogues: Catalogues,
  today: Assembly,
  part: Reminder,
): Section[] {
  const { host, projectFolder } = context;
  const [place, isSkills] = [placeOf(part), part.kind === 'skills'];
  const own = isSkills ? catalogues.skills.all : ownSubagents(catalogues);
  const catalogue = isSkills ? 'Skills' : 'Subagents';
  const installed = new Map(
    isSkills
      ? [...installedSkills(context, catalogues, part)].map(([entry, skill]) => [
          entry,
          installedEntry(place, skill, entry.line),
        ])
      : installedSubagents(context, own, part).map((entry) => [entry, subagentEntry(part, entry)]),
  );
  const entryToday = (path: string): string =>
    contributionsOf(today, path)
      .filter(({ section }) => catalogueOf(section) === catalogue)
      .map(({ section }) => bodyText(section))[0] ?? '';
  const sections: Section[] = [];
  for (const entry of parseList(part).entries) {
    const { name, line } = entry;
    const last = sections.at(-1);
    const joined = last?.kind === 'file' && `${bodyText(last)}\n${line}`;
    const usual = isSkills ? ['skills', name, 'SKILL.md'] : ['agents', `${name}.md`];
    const path =
      own.find((each) => each.name === name)?.path ?? host.path.join(projectFolder, ...usual);
    if (joined && entryToday(last.path).startsWith(joined))
      sections[sections.length - 1] = sentFile(place, last.path, joined, { catalogue });
    else sections.push(installed.get(entry) ?? sentFile(place, path, line, { catalogue }));
  }
  return framed(part, sections);
}
