// Which skills are listed, in what order, and why the others are not.
import { isBlank, linesOf } from '../../../base/text/lines';
import type { Exclusion } from '../../../model/assembly';
import { byDesign, commonFault } from '../../../model/input-file';
import type { FileUse } from '../../../toolkit/input-files';
import { findSkills, type SkillFile } from '../../../toolkit/skills-folder';
import { firstOfEachName, unlisted } from '../../../toolkit/skills-list';
import type { Extension } from '../extensions';
import type { LaunchContext } from '../launch';
import { NAME } from '../locations';
import type { SystemFile } from '../system-file';
import { headerOf, type SkillHeader } from './front-matter';
import { skillPlacesOf, type SkillPlace } from './places';

/** Those that come with the program. Any other skill of the same name replaces one. */
export const BUILTIN_SKILLS = [
  { name: 'skill-creator', tokens: 100 },
  { name: 'antigravity-support', tokens: 110 },
] as const;

export type BuiltinSkill = (typeof BUILTIN_SKILLS)[number];

export interface Skill extends SkillFile, SkillHeader {
  /** Of the extension that brings it. */
  readonly extension?: string;
}

export interface Skills {
  /** In the order of the list. */
  readonly listed: readonly (Skill | BuiltinSkill)[];
  readonly unlisted: readonly FileUse[];
}

export const isOwnSkill = (skill: Skill | BuiltinSkill): skill is Skill => 'path' in skill;

export const nameOf = (skill: Skill | BuiltinSkill): string =>
  isOwnSkill(skill) ? skill.name.text : skill.name;

export const isDisabled = ({ settings }: LaunchContext, name: string): boolean =>
  settings.disabledSkills.some((each) => each.toLowerCase() === name.toLowerCase());

export const NO_SLOT = commonFault(
  'the file that replaces the core prompt has no ${AgentSkills}, which is where skills are listed',
);

/** The program does not sort. This is the order that its search gave in every run. */
const inSearchOrder = (skills: readonly SkillFile[]): SkillFile[] =>
  skills.toSorted((a, b) => (a.folderName < b.folderName ? 1 : -1));

function readPlace(
  context: LaunchContext,
  { folder, scope, extension, exclusion, isAbove }: SkillPlace,
  uses: FileUse[],
): Skill[] {
  const { host, findings, shown } = context;
  const rules = { harnessName: NAME, scope, readsTop: true, skipsHidden: true };
  const { skills, unread } = findSkills(
    { host, findings: exclusion ? [] : findings },
    folder,
    rules,
  );
  if (exclusion) {
    const [first] = skills;
    // One note for the folder: nothing in it is wrong, and every subfolder's launch loses it.
    if (isAbove && first && context.settings.hasSkills) {
      findings.push({
        code: 'not-loaded',
        severity: 'information',
        path: first.path,
        span: linesOf(first.source).content(0),
        match: 'subfolder',
        message: `The skills in ${shown(folder)} are not loaded: ${exclusion.reason}.`,
      });
    }
    uses.push(
      ...skills.map((skill) => unlisted(skill, exclusion)),
      ...unread.map((use) => ({ ...use, exclusion: byDesign(exclusion.reason) })),
    );
    return [];
  }
  uses.push(...unread);
  const atTop = skills.filter(({ path }) => host.path.dirname(path) === folder);
  return [...atTop, ...inSearchOrder(skills.slice(atTop.length))].flatMap((skill) => {
    const header = headerOf(skill.source);
    if ('name' in header) return { ...skill, ...header, extension };
    uses.push(unlisted(skill, isBlank(skill.source.text) ? byDesign('it is blank') : header));
    return [];
  });
}

export function loadSkills(
  context: LaunchContext,
  extensions: readonly Extension[],
  systemFile: SystemFile | undefined,
): Skills {
  const { settings, shown } = context;
  const switchedOff = settings.hasSkills ? undefined : byDesign('skills.enabled is false');
  const uses: FileUse[] = [];
  const found = skillPlacesOf(context, extensions).flatMap((place) =>
    readPlace(context, { ...place, exclusion: switchedOff ?? place.exclusion }, uses),
  );

  const hasSlot = !systemFile || systemFile.skillSlots.length > 0;
  function whyHidden(skill: Skill | BuiltinSkill): Exclusion | undefined {
    if (isDisabled(context, nameOf(skill))) return byDesign('skills.disabled names it');
    if (hasSlot) return switchedOff;
    return isOwnSkill(skill) && skill.scope === 'project' ? NO_SLOT : byDesign(NO_SLOT.reason);
  }
  for (const skill of found) {
    const exclusion = whyHidden(skill);
    if (exclusion) uses.push(unlisted(skill, exclusion));
  }

  const offered = found.filter((skill) => !whyHidden(skill));
  const { shadowed } = firstOfEachName(offered.toReversed(), nameOf, shown);
  // The last of a name wins, and takes the place of the first.
  const byName = new Map(
    [...BUILTIN_SKILLS.filter((skill) => !whyHidden(skill)), ...offered].map((skill) => [
      nameOf(skill),
      skill,
    ]),
  );
  return { listed: [...byName.values()], unlisted: [...uses, ...shadowed] };
}
