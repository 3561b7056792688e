// The skills that come with Claude Code, known only by their names and the width of their entries.
import type { LaunchContext } from '../launch';

export interface Bundled {
  readonly name: string;
  readonly width: number;
  /** Whether it keeps its description whatever the budget. */
  readonly isProtected: boolean;
}

const WIDTHS = {
  dataviz: 1447,
  'update-config': 707,
  'keybindings-help': 248,
  'code-review': 1075,
  simplify: 188,
  'fewer-permission-prompts': 191,
  loop: 344,
  'claude-api': 1184,
  'workflow-authoring': 252,
  run: 368,
  'plugin-authoring': 275,
  init: 67,
  'security-review': 90,
};
const UNPROTECTED = ['init', 'security-review'];
const ALWAYS_THERE = 'plugin-authoring';

export const BUNDLED_NAMES = Object.keys(WIDTHS);

/** Commands of its own that were seen to keep a skill from having the same `name`. */
export const COMMAND_NAMES = `add-dir agents batch bug clear compact config context copy debug diff
  doctor exit export feedback goal help hooks ide insights login logout mcp memory model permissions
  plan plugin recap rename resume rewind skills status tasks theme usage verify`.split(/\s+/);

/** Those that are listed beside the user's entries, which replace any of the same name. */
export function bundledBeside({ settings }: LaunchContext, own: ReadonlySet<string>): Bundled[] {
  const { overrides, hasBundled, maxDescription } = settings.skills;
  return Object.entries(WIDTHS).flatMap(([name, width]): Bundled | [] => {
    const override = overrides.get(name) ?? 'on';
    if (own.has(name) || !(hasBundled || name === ALWAYS_THERE)) return [];
    if (override === 'name-only') return { name, width: `- ${name}`.length, isProtected: true };
    if (override !== 'on') return [];
    const most = `- ${name}: `.length + maxDescription.value;
    return { name, width: Math.min(width, most), isProtected: !UNPROTECTED.includes(name) };
  });
}
