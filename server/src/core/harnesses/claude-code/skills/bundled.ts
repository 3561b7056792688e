// The skills that come with Claude Code, known only by their names and the width of their entries.
import type { LaunchContext } from '../launch';
import { displayWidth } from './width';

export interface Bundled {
  readonly name: string;
  readonly width: number;
  /** Whether it keeps its description whatever the budget. */
  readonly isProtected: boolean;
  /** Its entry, where a real prompt has shown it. */
  readonly line?: string;
  /** True for an installed plugin's, which only a real prompt shows. */
  readonly isPlugins?: boolean;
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

const knownAs = (name: string, width: number): Bundled => ({
  name,
  width,
  isProtected: !UNPROTECTED.includes(name),
});

const KNOWN = Object.entries(WIDTHS).map(([name, width]) => knownAs(name, width));

/** From its entry in a real prompt. One that was cut to its name there has a description that is not known. */
export function bundledFrom(name: string, line: string): Bundled {
  const known = line === `- ${name}` && KNOWN.find((each) => each.name === name);
  return known || { ...knownAs(name, displayWidth(line)), line };
}

/** Those that are listed beside the user's entries, which replace any of the same name. */
export function bundledBeside(
  { settings }: LaunchContext,
  own: ReadonlySet<string>,
  all: readonly Bundled[] = KNOWN,
): Bundled[] {
  const { overrides, hasBundled, maxDescription } = settings.skills;
  return all.flatMap((each): Bundled | [] => {
    const { name, width, line, isPlugins } = each;
    if (own.has(name)) return [];
    if (isPlugins) return each;
    if (!(hasBundled || name === ALWAYS_THERE)) return [];
    const [override, bare] = [overrides.get(name) ?? 'on', `- ${name}`];
    if (override === 'name-only')
      return { name, width: bare.length, isProtected: true, line: bare };
    if (override !== 'on') return [];
    const most = `${bare}: `.length + maxDescription.value;
    const shown = line && line.length > most ? `${line.slice(0, most - 1)}…` : line;
    return { ...each, width: Math.min(width, most), line: shown };
  });
}
