import type { LaunchState } from '../launch';
import { aliasOf, isMcpTool, toolFileNames } from '../stock/names';

/** A place in the prompt that one file fills. */
export interface Slot {
  /** The names that may fill it, in the order in which they are tried. */
  readonly names: readonly string[];
  /** Completes "It is sent only …". Absent for the core prompt. */
  readonly condition?: string;
  /** The alias of the tool that it is about. */
  readonly tool?: string;
}

export const FIXED_SLOTS: readonly (Slot & { isActive(state: LaunchState): boolean })[] = [
  { names: ['core/default.md', 'core.md'], isActive: () => true },
  {
    names: ['env/git.md', 'env/git-repository.md'],
    condition: 'in a git repository',
    isActive: ({ repository }) => repository !== undefined,
  },
  {
    names: ['env/macos-seatbelt.md'],
    condition: 'when SANDBOX is sandbox-exec',
    isActive: ({ sandbox }) => sandbox === 'macos-seatbelt',
  },
  {
    names: ['env/sandbox.md'],
    condition: 'in a sandbox other than sandbox-exec',
    isActive: ({ sandbox }) => sandbox === 'generic',
  },
  {
    names: ['env/outside-of-sandbox.md'],
    condition: 'outside a sandbox',
    isActive: ({ sandbox }) => sandbox === 'none',
  },
  {
    names: ['env/ide-mode.md'],
    condition: 'when you set IDE_COMPANION to true',
    isActive: ({ hasIde }) => hasIde,
  },
];

export const TOOL_CONDITION = 'when enable-tool-prompts is on and its tool is enabled';

/** In prompt order. */
export function activeSlots(state: LaunchState): Slot[] {
  const tools = state.hasToolPrompts ? state.tools.filter((id) => !isMcpTool(id)) : [];
  return [
    ...FIXED_SLOTS.filter((slot) => slot.isActive(state)),
    ...Array.from(new Set(tools.map(aliasOf)), (tool) => ({
      names: toolFileNames(tool),
      condition: TOOL_CONDITION,
      tool,
    })),
  ];
}
