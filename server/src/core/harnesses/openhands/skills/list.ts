import { skipped } from '../files';
import type { Settings } from '../settings';
import { publicSkills, userSkills } from './home';
import { onePerName } from './names';
import { pluginSkills } from './plugins';
import { projectSkills } from './project';
import { accept, gather, reject, type SkillSet, type SkillSearch } from './skill';

export const offReason = (option: string): string => `the option ${option} is off`;

/** Files that an option turns off are still listed, so that the user sees why they are missing. */
const turnedOff = ({ skills, rejected }: SkillSet, option: string): SkillSet =>
  reject(...[...skills, ...rejected].map((file) => skipped(file, offReason(option))));

/** The one list that OpenHands keeps, in its order. */
export function listSkills(search: SkillSearch, settings: Settings): SkillSet {
  const { loads, options, roots, disabledSkills } = settings;
  const project = projectSkills(search, settings);
  const user = onePerName(userSkills(search), 'first');
  const others = gather([
    loads.public ? publicSkills(search, options.marketplace_path) : accept(),
    loads.user ? user : turnedOff(user, 'load_user_skills'),
    pluginSkills(search, roots),
  ]);
  const { skills, rejected } = onePerName(
    gather([
      loads.project ? project : turnedOff(project, 'load_project_skills'),
      onePerName(others, 'last'),
    ]),
    'first',
  );
  const disabled = new Set(disabledSkills);
  return {
    skills: skills.filter(({ name }) => !disabled.has(name)),
    rejected: [
      ...skills
        .filter(({ name }) => disabled.has(name))
        .map((skill) => skipped(skill, `the option disabled_skills has "${skill.name}"`)),
      ...rejected,
    ],
  };
}
