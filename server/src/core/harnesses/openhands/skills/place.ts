// Where each skill goes in the dynamic block.
import { memoize } from '../../../base/memoize';
import { BOM } from '../../../base/text/lines';
import type { SourceText } from '../../../base/text/source';
import { generated, type Traced } from '../../../base/text/traced';
import { abbreviate } from '../../../base/syntax/abbreviate';
import { listOf } from '../../../base/text/wording';
import type { FileSection, InputFile, Omission } from '../../../model/assembly';
import { notLoaded } from '../../../model/input-file';
import { fileSection } from '../../../toolkit/sections';
import { closingTag, introduction } from '../builtins';
import { sentFile, skipped, type AssembledPart } from '../files';
import type { Family } from '../model-family';
import { readSpan, rewrite, stripTraced } from '../python-text';
import type { Settings } from '../settings';
import { describeSkill, traceValue } from './description';
import type { Skill, SkillSet } from './skill';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const OWNERS = new Map<string, Family>([
  ['claude', 'Claude'],
  ['gemini', 'Gemini'],
]);

interface Entry {
  readonly file: InputFile;
  readonly section?: FileSection;
}

const escaped = (text: Traced): Traced =>
  rewrite(stripTraced(text), /[&<>]/g, (character) => ENTITIES[character] ?? character);

const markupOf = ({ frontMatter }: Skill): Omission[] =>
  frontMatter ? [{ span: frontMatter, reason: 'markup' }] : [];

const quoted = (values: readonly string[]): string =>
  listOf(
    values.map((value) => `"${abbreviate(value, 40)}"`),
    4,
  );

const notesOn = ({ scope, source, frontMatter }: Skill, ...more: readonly string[]): string[] => [
  scope,
  ...more,
  ...(!frontMatter && source.text.startsWith(`${BOM}---`)
    ? ['a byte order mark hides its front matter']
    : []),
];

function alwaysOn(skill: Skill): Entry {
  const body = readSpan(skill.source, skill.body);
  const opening = `[BEGIN context from [${skill.name}]]\n`;

  return {
    file: { ...sentFile(skill, body, markupOf(skill)), notes: notesOn(skill, 'always on') },
    section: fileSection('volatile', skill.path, body, { opening, closing: '\n[END Context]' }),
  };
}

function listed(skill: Skill): Entry {
  const { path, source, name, writtenName, trigger } = skill;
  const { text, budget, lost } = describeSkill(skill);
  const body = [
    ...generated('  <skill>\n    <name>'),
    ...escaped(writtenName ? traceValue(source.text, writtenName) : generated(name)),
    ...generated('</name>\n    <description>'),
    ...escaped(text),
    ...generated('</description>\n  </skill>'),
  ];
  const file = sentFile({ ...skill, role: 'listed' }, body, [
    ...(lost ? [{ span: lost, reason: 'limit' } as const] : []),
    ...markupOf(skill),
    { span: skill.body, reason: 'on-demand' },
  ]);
  const notes = notesOn(skill, ...(trigger ? [`triggered by ${quoted(trigger.values)}`] : []));

  return {
    file: { ...file, status: lost ? 'truncated' : 'whole', budget, notes },
    section: fileSection('volatile', path, body, { catalogue: 'Skills', joiner: '\n' }),
  };
}

const entriesOf = memoize<SourceText, Map<string, Entry>>(() => new Map());

/** An entry follows from the file's text and its place, so it is made once for each version. */
function memoized(skill: Skill, make: (skill: Skill) => Entry): Entry {
  const known = entriesOf(skill.source);
  const key = [skill.path, skill.title, skill.name, skill.scope, skill.form].join('\0');
  const entry = known.get(key) ?? make(skill);
  known.set(key, entry);
  return entry;
}

function deferred(skill: Skill, reason: string): Entry {
  const file = notLoaded(skill, { reason, isFault: false, isDeferred: true });
  return { file: { ...file, notes: notesOn(skill) } };
}

function entryOf(skill: Skill, { agent, model }: Settings): Entry {
  const { trigger, form } = skill;
  if (trigger?.kind === 'paths') {
    return deferred(skill, `it loads once the agent touches ${quoted(trigger.values)}`);
  }
  if (form === 'plain' && !trigger) {
    const owner = OWNERS.get(skill.name.toLowerCase());
    if (!owner || !model || model.family === owner || agent === 'acp') {
      return memoized(skill, alwaysOn);
    }
    return { file: skipped(skill, `it is for ${owner} models, and this one is ${model.family}`) };
  }
  if (!skill.isHidden) return memoized(skill, listed);
  const hidden = 'disable-model-invocation keeps it out of the catalogue';
  return trigger
    ? deferred(skill, `${hidden}; it loads once a message has ${quoted(trigger.values)}`)
    : { file: skipped(skill, hidden) };
}

/** Sends each skill whole, lists it, or leaves it out. */
export function placeSkills(
  { skills, rejected }: SkillSet,
  settings: Settings,
): Record<'repository' | 'catalogue' | 'unsent', AssembledPart> {
  const entries = skills.map((skill) => entryOf(skill, settings));
  const sent = (role: InputFile['role']) => {
    const own = entries.filter(({ file, section }) => section && file.role === role);
    const sections = own.flatMap(({ section }) => section ?? []);
    return { sections, files: own.map(({ file }) => file) };
  };
  const [repository, catalogue] = [sent('instructions'), sent('listed')];
  const unsent = entries.filter(({ section }) => !section).map(({ file }) => file);
  const enclosed = (
    part: AssembledPart,
    first: AssembledPart['sections'][0],
    last: AssembledPart['sections'][0],
  ): AssembledPart =>
    part.sections.length > 0 ? { ...part, sections: [first, ...part.sections, last] } : part;
  return {
    repository: enclosed(
      repository,
      { ...introduction('REPO_CONTEXT', 100), closing: '\n' },
      closingTag('REPO_CONTEXT', '\n\n'),
    ),
    catalogue: enclosed(
      catalogue,
      { ...introduction('SKILLS', 71), closing: '\n\n<available_skills>' },
      closingTag('SKILLS', '\n', '</available_skills>\n'),
    ),
    unsent: { sections: [], files: [...unsent, ...rejected] },
  };
}
