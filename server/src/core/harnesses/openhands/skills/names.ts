import type { InputFile } from '../../../model/assembly';
import { faulty, skipped } from '../files';
import { strip } from '../python-text';
import type { SkillSet, Skill } from './skill';

/** Overriding another scope's skill is how it is meant to work, and a copy loses nothing. */
function shadowed(loser: Skill, winner: Skill): InputFile[] {
  if (loser.path === winner.path) return [];
  const reason = `${winner.title} has the same skill name, "${winner.name}", and takes its place`;
  const isMeant =
    loser.scope !== winner.scope || strip(loser.source.text) === strip(winner.source.text);
  return [(isMeant ? skipped : faulty)(loser, reason)];
}

/** One skill for each name, at the position of the first that had it. */
export function onePerName({ skills, rejected }: SkillSet, winner: 'first' | 'last'): SkillSet {
  const holders = new Map<string, Skill>();
  for (const skill of skills) {
    if (winner === 'last' || !holders.has(skill.name)) holders.set(skill.name, skill);
  }
  const losers = skills.flatMap((skill) => shadowed(skill, holders.get(skill.name) ?? skill));
  return { skills: [...holders.values()], rejected: [...rejected, ...losers] };
}
