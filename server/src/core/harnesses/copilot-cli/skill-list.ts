// The list of skills, whose entries share a budget. From the first that does not fit, only names are sent.
import { sum } from '../../base/sum';
import { generated, sizeOf, type Traced } from '../../base/text/traced';
import type { Pool, Section } from '../../model/assembly';
import { joinParts, type PromptFragment } from '../../toolkit/input-files';
import { builtinSection, inlinePlaceholder, textSection } from '../../toolkit/sections';
import { catalogueEntry, tracedValue } from '../../toolkit/skills-list';
import { escapeXml } from '../../toolkit/xml';
import { NAME, TITLES } from './locations';
import type { Skill } from './skills';

const LIMIT = { value: 15_000, unit: 'characters', source: 'fixed in Copilot CLI' } as const;
const MORE_SKILLS = inlinePlaceholder(NAME, TITLES.moreSkills, 9);
/** They come after the skills, and before the commands. */
const BUILTINS = [
  { name: 'customize-cloud-agent', size: 443, tokens: 100 },
  { name: 'github-pr-media', size: 324, tokens: 75 },
];

const entryOf = ({ name, description, scope }: Skill): Traced => [
  ...generated(`<skill>\n  <name>${name}</name>\n  <description>`),
  ...tracedValue(description, escapeXml(description.text)),
  ...generated(`</description>\n  <location>${scope}</location>\n</skill>`),
];

export function listSkills(skills: readonly Skill[]): PromptFragment & { readonly pool: Pool } {
  const own = skills.map((skill) => {
    const body = entryOf(skill);
    return { name: skill.name, size: sizeOf(body), skill, body };
  });
  const entries = [
    ...own.filter(({ skill }) => !skill.isCommand),
    ...BUILTINS,
    ...own.filter(({ skill }) => skill.isCommand),
  ];
  const pool: Pool = {
    name: 'skill list',
    limit: LIMIT,
    used: sum(entries.map(({ size }) => size + 1)),
    isEstimate: false,
    spenders: own.map(({ skill, size }) => ({ path: skill.path, charged: size + 1 })),
  };

  let spent = 0;
  const fitting = entries.filter(({ size }) => (spent += size + 1) <= LIMIT.value).length;
  const parts = entries.map((entry, index): PromptFragment | Section => {
    const { name } = entry;
    const place = {
      joiner: index > fitting ? ', ' : '\n',
      opening: index === fitting ? MORE_SKILLS : '',
    };
    if (!('skill' in entry)) {
      return index < fitting
        ? builtinSection('stable', TITLES.skill(name), entry.tokens, place)
        : textSection('stable', name, name, { ...place, catalogue: 'Skills' });
    }
    const { skill, body } = entry;
    const details = {
      ...place,
      title: name,
      notes: [skill.isCommand ? 'command' : `${skill.scope} skill`],
    };
    return index < fitting
      ? catalogueEntry('stable', skill, body, details)
      : catalogueEntry('stable', skill, generated(name), {
          ...details,
          cutBy: pool,
          lost: [skill.description.span],
        });
  });
  const tag = (text: string): Section =>
    textSection('stable', 'Skill list tag', text, { isMarker: true, joiner: '\n' });
  return { ...joinParts([tag('<available_skills>'), ...parts, tag('</available_skills>')]), pool };
}
