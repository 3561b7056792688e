// Puts the lists of subagents and skills in the request, or says why a session has none.
import type { Pool } from '../../model/assembly';
import { byDesign } from '../../model/input-file';
import { joinParts, type FileUse, type PromptFragment } from '../../toolkit/input-files';
import { builtinSection, type Placement } from '../../toolkit/sections';
import { unlisted } from '../../toolkit/skills-list';
import { closingTag, REMINDER_OPENING, type Layout } from './builtins';
import type { LaunchContext } from './launch';
import { bundledBeside, type Bundled } from './skills/bundled';
import { listSkills } from './skills/list';
import { loadSkills, type Skills } from './skills/load';
import { skillsOnRead, type LaterSkills } from './skills/on-read';
import { listSubagents } from './subagents/list';
import { loadSubagents, type Subagents } from './subagents/load';
import { checkPreloads, type SubagentSession } from './subagents/session';

const DISCOVERY_TOKENS = 25;

export interface Catalogues {
  readonly skills: Skills;
  readonly later: LaterSkills;
  readonly subagents: Subagents;
  /** The skills that are not the user's, where a real prompt has shown them. */
  readonly installed?: readonly Bundled[];
}

export interface Lists {
  readonly atStart: PromptFragment;
  /** One for each file that the agent reads. */
  readonly onRead: readonly PromptFragment[];
  readonly pools: readonly Pool[];
  readonly unsent: readonly FileUse[];
}

export function loadCatalogues(context: LaunchContext): Catalogues {
  const [skills, subagents] = [loadSkills(context), loadSubagents(context)];
  for (const each of subagents.all) if ('source' in each) checkPreloads(context, each, skills);
  return { skills, subagents, later: skillsOnRead(context, skills) };
}

/** Why the launch leaves the main session without that tool, and so without its list. */
function whyWithout({ isBare, deniedTools }: LaunchContext, tool: string): string | undefined {
  if (isBare) return '--bare turns it off';
  return deniedTools.has(tool) ? `the ${tool} tool is turned off` : undefined;
}

export function layOutLists(
  context: LaunchContext,
  { leadsWithEnvironment }: Layout,
  place: Placement,
  { skills, later, subagents, installed }: Catalogues,
  subagent?: SubagentSession,
): Lists {
  const noSkills = whyWithout(context, 'Skill') ?? subagent?.whyNoSkills;
  const noSubagents = subagent
    ? 'a subagent gets no list of subagents'
    : whyWithout(context, 'Agent');
  /** In a user message, each list is a reminder of its own. */
  const wrapped = (where: Placement, list: PromptFragment): PromptFragment => {
    const [first, ...rest] = list.sections;
    if (!leadsWithEnvironment || !first || list.uses.length === 0) return list;
    const sections = [{ ...first, opening: REMINDER_OPENING }, ...rest, closingTag(where)];
    return { ...list, sections };
  };

  const names = new Set(skills.atStart.map(({ name }) => name));
  const first = noSkills
    ? undefined
    : listSkills(context, place, skills.atStart, bundledBeside(context, names, installed));
  const onRead = later.arrivals.map(({ read, folders, offers }) => {
    if (noSkills || offers.length === 0) return joinParts([]);
    const message = `${leadsWithEnvironment ? 'user' : 'system'} message after reading ${context.shown(read)}`;
    const where = { zone: 'volatile', message } as const;
    return joinParts([
      folders > 0 && builtinSection(where, 'New skills', folders * DISCOVERY_TOKENS),
      wrapped(where, listSkills(context, where, offers)),
    ]);
  });

  const unsentSkills = [...skills.unsent, ...later.unsent];
  const own = subagents.all.filter((each) => 'source' in each);
  return {
    atStart: joinParts([
      !noSubagents && wrapped(place, listSubagents(place, subagents)),
      first && wrapped(place, first),
    ]),
    onRead,
    pools: first?.pool ? [first.pool] : [],
    unsent: [
      ...(noSkills
        ? [...skills.atStart, ...skills.scoped].map((each) => unlisted(each, byDesign(noSkills)))
        : []),
      ...(noSubagents ? own.map((each) => unlisted(each, byDesign(noSubagents))) : []),
      ...unsentSkills,
      ...subagents.unsent,
    ],
  };
}
