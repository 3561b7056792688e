// Who gets the prompt: the main session, with or without a chosen agent, or one kind of subagent.
import { listOf } from '../../base/text/wording';
import { UserConfigError } from '../../config/user-config-error';
import { invalidConfig } from '../../model/finding';
import { agentNamed, INCLUDE_KEY, type Agent, type Agents } from './agents';
import type { LaunchContext } from './launch';
import { NAME } from './locations';

export const DEFAULT_SUBAGENT = 'general-purpose';

/** What the built-in text is like. Sizes are o200k tokens, for claude-sonnet-4.5. */
interface Layout {
  readonly tools: number;
  readonly lead: number;
  readonly guidance: number;
  /** True when it can use no skill and start no subagent, and so is told of none. */
  readonly isNarrow?: boolean;
}

export interface Session extends Layout {
  /** The one whose text joins the main session's, or heads a subagent's. */
  readonly agent?: Agent;
  readonly isSubagent?: boolean;
  /** Why it starts without the instruction files, if it does. */
  readonly whyBare?: string;
}

const FULL: Layout = { tools: 5665, lead: 1173, guidance: 2860 };
const BUILTINS = new Map<string, Layout>([
  [DEFAULT_SUBAGENT, FULL],
  ['explore', { tools: 1600, lead: 150, guidance: 1500, isNarrow: true }],
  ['task', { ...FULL, lead: 400 }],
  ['code-review', { ...FULL, lead: 900 }],
  ['research', { ...FULL, lead: 1100 }],
  ['security-review', { ...FULL, lead: 2800 }],
]);

export const subagentNames = ({ all }: Agents): string[] => [
  ...new Set([...BUILTINS.keys(), ...all.map(({ name }) => name)]),
];

export function mainSession({ agentFlag, findings }: LaunchContext, agents: Agents): Session {
  const agent = agentFlag && agentNamed(agents, agentFlag.value);
  if (agentFlag && !agent) {
    const message = `--agent names ${agentFlag.value}, and ${NAME} finds no such custom agent.`;
    findings.push(invalidConfig(agentFlag.origin, message));
  }
  return { ...FULL, agent };
}

export function subagentSession(agents: Agents, name: string): Session {
  const builtin = BUILTINS.get(name);
  if (builtin) {
    const whyBare = `the subagent ${name} starts without the instruction files`;
    return { ...builtin, isSubagent: true, ...(name !== DEFAULT_SUBAGENT && { whyBare }) };
  }
  const agent = agentNamed(agents, name);
  if (!agent) {
    const known = listOf(subagentNames(agents));
    throw new UserConfigError(['agent'], `${NAME} has no subagent ${name} here. It has ${known}.`);
  }
  const whyBare = `the subagent ${name} does not set ${INCLUDE_KEY}: true`;
  return { ...FULL, agent, isSubagent: true, ...(!agent.getsInstructions && { whyBare }) };
}
