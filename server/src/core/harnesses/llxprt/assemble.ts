import type { Assembly, Section, SessionKind, Variable } from '../../model/assembly';
import {
  joinParts,
  mergeFileUses,
  type FileUse,
  type PromptFragment,
} from '../../toolkit/input-files';
import { textSection } from '../../toolkit/sections';
import type { LaunchState } from './launch';
import type { MemoryBlocks } from './memory/blocks';
import type { Resolution } from './prompts/resolve';
import { slotPart, useOf } from './prompts/sections';
import type { UnreadPrompt } from './prompts/unread-files';
import { sessionModeOf, sessionVariables, toolVariable } from './prompts/variables';

const SEPARATOR = '\n\n';

/** All that was read. */
export interface Inputs {
  readonly state: LaunchState;
  readonly preamble: readonly Section[];
  readonly memory: MemoryBlocks;
  readonly resolutions: readonly Resolution[];
  readonly variables: readonly Variable[];
  readonly unreadPrompts: readonly UnreadPrompt[];
  readonly unreadMemory: readonly FileUse[];
}

function mcpSection({ mcp }: LaunchState, title: string): Section | undefined {
  const text = mcp.text.trim();
  return text ? textSection('stable', title, text, { origin: mcp.origin }) : undefined;
}

const underRule = ({ sections, uses }: MemoryBlocks['late']): PromptFragment => ({
  sections: sections.map((section, index) =>
    index === 0 ? { ...section, opening: `---${SEPARATOR}${section.opening}` } : section,
  ),
  uses,
});

function caveatsOf({ state, resolutions }: Inputs, session: SessionKind): string[] {
  const caveats = [...state.caveats];
  if (resolutions.some(({ winner }) => winner.isAbsent)) {
    caveats.push(
      `Some built-in prompt files are not in ${state.prompts}, so only their sizes are shown. LLxprt Code writes them when it starts.`,
    );
  }
  if (session === 'subagent') caveats.push("The subagent's persona follows, and is not shown.");
  return caveats;
}

export function assemble(inputs: Inputs, session: SessionKind): Assembly {
  const { state, memory } = inputs;
  const sessionMode = sessionModeOf(state, session);
  const variables = [...inputs.variables, ...sessionVariables(sessionMode)];
  const { isEager } = state.settings;
  const mcp = mcpSection(state, isEager ? 'MCP instructions' : 'MCP instructions, again');
  const unused = inputs.unreadPrompts.map(({ file, verdict: { isTemplate, ...exclusion } }) => ({
    ...useOf(file, isTemplate ? [...variables, toolVariable()] : undefined),
    exclusion,
  }));
  const prompt = joinParts([
    ...inputs.preamble,
    ...(isEager ? [] : [memory.early, mcpSection(state, 'MCP instructions')]),
    ...inputs.resolutions.map((resolution) =>
      slotPart(resolution, { state, sessionMode, variables }),
    ),
    memory.core,
    ...(state.isAllMemoryCore ? [memory.late, mcp] : [mcp, underRule(memory.late)]),
    { sections: [], uses: [...unused, ...inputs.unreadMemory] },
  ]);
  return {
    sections: prompt.sections,
    separator: SEPARATOR,
    files: mergeFileUses(prompt, { titleOf: state.shown }),
    pools: [],
    caveats: caveatsOf(inputs, session),
  };
}
