// The index that follows the attached files: rules, skills and subagents.
import { isWithin, listInside, relativePath } from '../../base/files/paths';
import { lengthOf } from '../../base/text/spans';
import { generated, type Traced } from '../../base/text/traced';
import { uniqueBy } from '../../base/unique';
import type { Limit } from '../../model/assembly';
import { byDesign, deferred } from '../../model/input-file';
import { joinParts, type FileUse, type PromptFragment } from '../../toolkit/input-files';
import { builtinSection, inlinePlaceholder, textSection } from '../../toolkit/sections';
import type { Placement } from '../../toolkit/sections';
import { commentCut } from '../../toolkit/skills-faults';
import { findSkills, SKILL_FILE, type SkillFile } from '../../toolkit/skills-folder';
import { catalogueEntry, firstOfEachName, splitValue } from '../../toolkit/skills-list';
import { tracedValue, unlisted, type Listable, type WrittenText } from '../../toolkit/skills-list';
import { stringIn } from './header';
import { homeFirst, placesOf, type LaunchContext } from './launch';
import { isOwn, NAME } from './locations';
import { useOf } from './main-files';
import type { Rule } from './rules';

const DESCRIPTION_LIMIT: Limit = {
  value: 1024,
  unit: 'characters',
  source: "fixed in VS Code, for a skill's description",
};
const BY_HAND = deferred('it has disable-model-invocation, so it loads only when you call it');

type Fields = Readonly<Record<string, WrittenText | string | undefined>>;

/** A line for each field that has a value. Nothing is escaped. */
function entryOf(tag: string, fields: Fields): Traced {
  const lines = Object.entries(fields).flatMap(([name, value]) => {
    const text = typeof value === 'object' ? value.text : value;
    const isWritten = typeof value === 'object' && lengthOf(value.span) > 0;
    if (!text) return [];
    const body = isWritten ? tracedValue(value) : generated(text);
    return [...generated(`<${name}>`), ...body, ...generated(`</${name}>\n`)];
  });
  return [...generated(`<${tag}>\n`), ...lines, ...generated(`</${tag}>`)];
}

/** With no entries there is no section. */
function catalogue(
  place: Placement,
  [tag, title, tokens]: [string, string, number],
  entries: readonly PromptFragment[],
  unread: readonly FileUse[] = [],
): PromptFragment {
  const hasAny = entries.length > 0;
  return joinParts([
    hasAny && builtinSection(place, title, tokens, { opening: `<${tag}>\n` }),
    ...entries,
    hasAny && textSection(place, tag, `</${tag}>\n\n`, { isMarker: true }),
    { sections: [], uses: unread },
  ]);
}

const isListable = (file: FileUse): file is FileUse & Listable => !file.exclusion && !!file.source;

const isManual = ({ source }: Listable): boolean =>
  stringIn(source, 'disable-model-invocation')?.text === 'true';

/** Every rule has an entry, also one that is among the files that are `sent`. */
export function ruleIndex(
  { host, folders }: LaunchContext,
  place: Placement,
  rules: readonly Rule[],
  nested: readonly FileUse[],
  sent: ReadonlySet<string>,
): PromptFragment {
  function entry(file: Listable, fields: Fields, note: string): PromptFragment {
    const details = { catalogue: 'Rule index', notes: [note], isScoped: true };
    const part = catalogueEntry(place, file, entryOf('instruction', fields), details);
    return sent.has(file.path) ? { ...part, uses: [] } : part;
  }
  const ofRules = rules.map((rule) => {
    const description = stringIn(rule.source, 'description');
    return entry(rule, { description, file: rule.path, applyTo: rule.pattern }, rule.trigger);
  });
  const ofFolders = nested.filter(isListable).map((file) => {
    const root = folders.find((each) => isWithin(host, each, file.path)) ?? '';
    const folder = relativePath(host, root, host.path.dirname(file.path));
    const description = inlinePlaceholder(NAME, 'Folder note', 5) + (folder && `'${folder}'`);
    return entry(file, { description, file: file.path }, 'only listed, for the model to open');
  });
  const unread = nested.filter(({ exclusion }) => exclusion);
  return catalogue(place, ['instructions', 'About rules', 90], [...ofRules, ...ofFolders], unread);
}

function skillEntry(
  { findings }: LaunchContext,
  place: Placement,
  skill: SkillFile,
): PromptFragment {
  const [name, written] = [skill.folderName, stringIn(skill.source, 'description')];
  if (written) findings.push(...commentCut(NAME, skill, written.span));
  const whole = written && { ...written, text: written.text.replace(/<[^>]+>/g, '') };
  const used = whole?.text.length ?? 0;
  const cut =
    whole &&
    used > DESCRIPTION_LIMIT.value &&
    splitValue(skill.source, whole, DESCRIPTION_LIMIT.value);
  const body = entryOf('skill', { name, description: cut ? cut.kept : whole, file: skill.path });
  const loss = cut ? { lost: [cut.lost], budget: { used, limit: DESCRIPTION_LIMIT } } : {};
  return catalogueEntry(place, skill, body, loss);
}

export function skillIndex(context: LaunchContext, place: Placement): PromptFragment {
  const { host, scopeOf, shown, whyOff } = context;
  const found = uniqueBy(placesOf(context, 'chat.agentSkillsLocations'), ({ path }) => path)
    .sort((a, b) => Number(a.isInHome) - Number(b.isInHome))
    .map(({ path, exclusion }) => {
      const { skills, unread } = findSkills(context, path, {
        harnessName: NAME,
        scope: scopeOf(path),
      });
      const off = whyOff('chat.useAgentSkills') ?? exclusion;
      // Another agent, whose folder it is, may look deeper.
      const mayBeMeant = !isOwn(host.path.join(path, SKILL_FILE));
      const excused = (use: FileUse): FileUse => ({
        ...use,
        exclusion: use.exclusion && { ...use.exclusion, mayBeMeant },
      });
      return off
        ? { skills: [], unread: skills.map((each) => unlisted(each, off)) }
        : { skills, unread: unread.map(excused) };
    });
  const skills = found.flatMap((each) => each.skills);
  const { winners, shadowed } = firstOfEachName(skills, ({ folderName }) => folderName, shown);
  return catalogue(
    place,
    ['skills', 'About skills', 70],
    winners.flatMap((skill) => (isManual(skill) ? [] : skillEntry(context, place, skill))),
    [
      ...winners.filter(isManual).map((skill) => unlisted(skill, BY_HAND)),
      ...shadowed,
      ...found.flatMap(({ unread }) => unread),
    ],
  );
}

export function subagentIndex(context: LaunchContext, place: Placement): PromptFragment {
  const { host } = context;
  const found = homeFirst(placesOf(context, 'chat.agentFilesLocations')).flatMap(
    ({ path, exclusion }) =>
      listInside(host, path)
        .filter(({ name, kind }) => kind !== 'folder' && name.endsWith('.md'))
        .map(({ name }) =>
          useOf(context, host.path.join(path, name), exclusion && byDesign(exclusion.reason)),
        ),
  );
  const files = [...new Map(found.map((file) => [file.path, file])).values()].map(
    (file): FileUse => ({
      ...file,
      role: 'listed',
      ...(isListable(file) && isManual(file) && { exclusion: BY_HAND }),
    }),
  );
  const entries = files.filter(isListable).map((file) => {
    const { path, source } = file;
    const body = entryOf('agent', {
      name: stringIn(source, 'name') ?? host.path.basename(path).replace(/(?:\.agent)?\.md$/, ''),
      description: stringIn(source, 'description'),
      argumentHint: stringIn(source, 'argument-hint'),
    });
    return catalogueEntry(place, file, body, { catalogue: 'Subagents' });
  });
  const unread = files.filter(({ exclusion }) => exclusion);
  return catalogue(place, ['agents', 'About subagents', 60], entries, unread);
}
