// The subagents that come with Claude Code, known only by their sizes and what they are sent.

export const DEFAULT_SUBAGENT = 'general-purpose';

/** Sizes are in characters. */
export interface BuiltInSubagent {
  readonly name: string;
  /** Its line in the list of subagents. */
  readonly entry: number;
  readonly prompt: number;
  readonly tools: number;
  /** True for one that gets neither the instruction files nor the git status. */
  readonly isLean?: boolean;
  readonly lacksSkills?: boolean;
}

/** The tools of one that may use them all. */
export const ALL_TOOLS = 20_928;

/** In the order of the list. */
export const BUILT_IN_SUBAGENTS: readonly BuiltInSubagent[] = [
  { name: 'claude', entry: 132, prompt: 3495, tools: ALL_TOOLS },
  { name: 'Explore', entry: 539, prompt: 3639, tools: 13_956, isLean: true },
  { name: DEFAULT_SUBAGENT, entry: 309, prompt: 3096, tools: ALL_TOOLS },
  { name: 'Plan', entry: 364, prompt: 3946, tools: 13_956, isLean: true },
  { name: 'statusline-setup', entry: 111, prompt: 14_865, tools: 3001, lacksSkills: true },
];
