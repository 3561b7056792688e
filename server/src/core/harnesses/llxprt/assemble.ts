import type { Assembly, Section, SessionKind, Variable } from '../../model';
import { settle, type Draft, type Part } from '../../drafts';
import type { Memory } from './memory/blocks';
import type { Resolution } from './prompts/resolve';
import { draftOf, slotPart } from './prompts/sections';
import type { Stray } from './prompts/strays';
import { mannerOf, sessionVariables, toolVariable } from './prompts/variables';
import type { SetUp } from './set-up';

const SEPARATOR = '\n\n';

/** All that was read. */
export interface Inputs {
  readonly setUp: SetUp;
  readonly preamble: readonly Section[];
  readonly memory: Memory;
  readonly resolutions: readonly Resolution[];
  readonly variables: readonly Variable[];
  readonly strayPrompts: readonly Stray[];
  readonly strayMemory: readonly Draft[];
}

function mcpPart({ mcp }: SetUp, title: string): Part {
  const text = mcp.text.trim();
  const { origin } = mcp;
  return {
    sections: text
      ? [{ kind: 'text', zone: 'stable', title, opening: '', text, closing: '', origin }]
      : [],
    drafts: [],
  };
}

const underRule = ({ sections, drafts }: Memory['late']): Part => ({
  sections: sections.map((section, index) =>
    index === 0 ? { ...section, opening: `---${SEPARATOR}${section.opening}` } : section,
  ),
  drafts,
});

function caveatsOf({ setUp, resolutions }: Inputs, session: SessionKind): string[] {
  const caveats = [...setUp.caveats];
  if (resolutions.some(({ winner }) => winner.isAbsent)) {
    caveats.push(
      `Some built-in prompt files are not in ${setUp.prompts}, so only their sizes are shown. LLxprt Code writes them when it starts.`,
    );
  }
  if (session === 'subagent') caveats.push("The subagent's persona follows, and is not shown.");
  return caveats;
}

export function assemble(inputs: Inputs, session: SessionKind): Assembly {
  const { setUp, memory } = inputs;
  const manner = mannerOf(setUp, session);
  const variables = [...inputs.variables, ...sessionVariables(manner)];
  const { isEager } = setUp.settings;
  const mcp = mcpPart(setUp, isEager ? 'MCP instructions' : 'MCP instructions, again');
  const unused = inputs.strayPrompts.map(({ file, verdict: { isTemplate, ...exclusion } }) => ({
    ...draftOf(file, isTemplate ? [...variables, toolVariable()] : undefined),
    exclusion,
  }));
  const parts: Part[] = [
    { sections: inputs.preamble, drafts: [] },
    ...(isEager ? [] : [memory.early, mcpPart(setUp, 'MCP instructions')]),
    ...inputs.resolutions.map((resolution) => slotPart(resolution, { setUp, manner, variables })),
    memory.core,
    ...(setUp.isAllMemoryCore ? [memory.late, mcp] : [mcp, underRule(memory.late)]),
    { sections: [], drafts: [...unused, ...inputs.strayMemory] },
  ];
  const sections = parts.flatMap((part) => part.sections);
  return {
    sections,
    separator: SEPARATOR,
    files: settle({ sections, drafts: parts.flatMap(({ drafts }) => drafts) }),
    pools: [],
    caveats: caveatsOf(inputs, session),
  };
}
