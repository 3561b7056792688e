import type { Assembly, Boundary } from '../../model/assembly';
import { byDesign } from '../../model/input-file';
import { joinParts, mergeFileUses, type FileUse } from '../../toolkit/input-files';
import { loadsOnRead } from '../../toolkit/rule-folders';
import { builtinSection, inlinePlaceholder } from '../../toolkit/sections';
import { unlisted } from '../../toolkit/skills-list';
import { agentBody, listAgents, type Agents } from './agents';
import { laterBlocks, startBlock } from './blocks';
import type { LaunchContext } from './launch';
import type { Instructions } from './load';
import { CHECKED_MODEL, isInClaudeFolder, NAME, TITLES } from './locations';
import type { Session } from './session';
import { listSkills } from './skill-list';
import type { Skills } from './skills';

const BOUNDARY: Boundary = {
  line: '[Copilot CLI cache boundary: what follows varies between sessions]',
  worksInFiles: false,
};
const AGENT_TAGS = {
  opening: `<agent_instructions>\n${inlinePlaceholder(NAME, TITLES.agentIntroduction, 40)}\n\n`,
  closing: '\n</agent_instructions>',
  joiner: '\n',
};

export interface Inputs {
  readonly instructions: Instructions;
  readonly skills: Skills;
  readonly agents: Agents;
  readonly unread: readonly FileUse[];
}

/** A scoped rule still comes with a file that a subagent views. */
const withheld = ({ mains, rules }: Instructions, reason: string): FileUse[] =>
  [...mains, ...rules].map(({ path, source, scope, patterns }) => ({
    path,
    source,
    scope,
    exclusion: patterns.length > 0 ? loadsOnRead(undefined, patterns) : byDesign(reason),
  }));

function caveatsFor({ model }: LaunchContext, { isSubagent }: Session): string[] {
  return [
    "Headless sessions with a custom model provider were checked. Signed-in ones, plugins, memory and MCP servers may add text, such as your organization's instructions.",
    model !== CHECKED_MODEL && `The sizes of built-in text are those for ${CHECKED_MODEL}.`,
    isSubagent &&
      "The sizes of a subagent's built-in text are rough, and a custom one is shown with every tool.",
  ].filter((caveat) => typeof caveat === 'string');
}

export function assemble(context: LaunchContext, inputs: Inputs, session: Session): Assembly {
  const { instructions, skills, agents, unread } = inputs;
  const { agent, isSubagent, whyBare, isNarrow } = session;
  const list = isNarrow ? undefined : listSkills(skills.listed);
  const block = whyBare
    ? { sections: [], uses: withheld(instructions, whyBare) }
    : startBlock(context, instructions);
  const { sections, uses } = joinParts([
    !isNarrow && listAgents(agents),
    isSubagent && agent
      ? agentBody('stable', agent)
      : builtinSection('stable', TITLES.lead, session.lead, {
          note: 'varies with the model and the folder',
        }),
    builtinSection('stable', TITLES.tools, session.guidance / 2),
    list,
    builtinSection('stable', TITLES.moreTools, session.guidance / 2, {
      joiner: '\n',
      closing: '\n</tools>',
    }),
    block,
    !isSubagent &&
      builtinSection('stable', TITLES.notifications, 170, {
        joiner: block.sections.length > 0 ? '\n' : '\n\n\n',
      }),
    builtinSection('volatile', TITLES.session, 150, {
      note: 'varies with the session',
    }),
    !isSubagent && agent && agentBody('volatile', agent, AGENT_TAGS),
    builtinSection('volatile', TITLES.closing, 210, { joiner: '\n' }),
    builtinSection({ zone: 'volatile', message: 'first user message' }, TITLES.date, 25),
    ...laterBlocks(context, instructions),
  ]);
  const unoffered = (isNarrow ? [...skills.listed, ...agents.all] : []).map((each) =>
    unlisted(each, byDesign('this subagent has no tool to use it with')),
  );
  const unsent = [instructions.unsent, skills.unsent, agents.unsent, unoffered, unread]
    .flat()
    .map((use) =>
      use.exclusion?.isFault && isInClaudeFolder(use.path)
        ? { ...use, exclusion: { ...use.exclusion, mayBeMeant: true } }
        : use,
    );
  return {
    sections,
    separator: '\n\n',
    boundary: BOUNDARY,
    files: mergeFileUses({ sections, uses: [...uses, ...unsent] }, { titleOf: context.shown }),
    pools: list ? [list.pool] : [],
    estimatedToolTokens: session.tools,
    caveats: caveatsFor(context, session),
  };
}
