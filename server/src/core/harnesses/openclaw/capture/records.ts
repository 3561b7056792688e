// The records of OpenClaw's cache trace and of its trajectories.
import type { Captured, CapturedRun, Selector } from '../../../model/capture';
import { parseRecord } from '../../../analysis/captures/json-lines';
import { fieldOf, stringAt, timeAt } from '../../../analysis/captures/requests';
import type { SessionKind } from '../../../model/assembly';

const TRACE_STAGE = 'stream:context';
const TRAJECTORY_TYPE = 'context.compiled';

/** The run whose prompt is wanted. */
export interface Wanted extends Required<Omit<CapturedRun, 'workspace'>> {
  /** The spellings of the workspace's folder. */
  readonly folders: readonly string[];
  isWorkspace(folder: string): boolean;
}

function sessionOf(parts: readonly string[]): SessionKind {
  const [first] = parts;
  if (first === 'subagent' || first === 'cron') return first;
  if (parts.at(-1) === 'heartbeat') return 'heartbeat';
  return parts.includes('group') || parts.includes('channel') ? 'group' : 'main';
}

/** From a session key, such as `agent:main:telegram:group:100`. */
export function runOfKey(key: string | undefined): CapturedRun {
  const [prefix, agent, ...rest] = key?.toLowerCase().split(':') ?? [];
  return prefix === 'agent' ? { agent, session: sessionOf(rest) } : {};
}

type Fields = (name: string) => string | undefined;

const runOf = (field: Fields): CapturedRun => ({
  ...runOfKey(field('sessionKey')),
  workspace: field('workspaceDir'),
});

const isWanted = (
  { workspace, agent, session }: CapturedRun,
  wanted: Wanted | undefined,
): boolean =>
  !wanted ||
  ((workspace === undefined || wanted.isWorkspace(workspace)) &&
    (agent ?? wanted.agent) === wanted.agent &&
    (session ?? wanted.session) === wanted.session);

/** The short fields come first in a line, ahead of the prompt and the conversation. */
const fieldsIn =
  (head: string): Fields =>
  (name) => {
    const at = head.indexOf(`"${name}":"`);
    const quoted = at !== -1 && /^"(?:[^"\\]|\\.)*"/.exec(head.slice(at + name.length + 3));
    return quoted ? (parseRecord(quoted[0]) as string | undefined) : undefined;
  };

function holdsNoPrompt(field: Fields): boolean {
  const [name, wanted] = field('traceSchema') ? ['type', TRAJECTORY_TYPE] : ['stage', TRACE_STAGE];
  return (field(name) ?? wanted) !== wanted;
}

function promptIn(record: unknown): Pick<Captured, 'format' | 'blocks'> | undefined {
  const traced = fieldOf(record, 'stage') === TRACE_STAGE && stringAt(record, 'system');
  if (traced) return { format: 'cache trace', blocks: [traced] };
  // A trajectory has an object in place of a prompt that it finds too long.
  const compiled =
    fieldOf(record, 'type') === TRAJECTORY_TYPE && stringAt(record, 'data', 'systemPrompt');
  return compiled ? { format: 'trajectory', blocks: [compiled] } : undefined;
}

/** With no `wanted`, any run's. `onOther` is what a line of another run means for the search. */
export const selectorFor = (wanted?: Wanted, onOther: 'skip' | 'stop' = 'skip'): Selector => ({
  key: JSON.stringify(['openclaw', wanted, onOther]),
  triage(head) {
    const field = fieldsIn(head);
    if (onOther === 'skip' && holdsNoPrompt(field)) return 'skip';
    if (!isWanted(runOf(field), wanted)) return onOther;
    return holdsNoPrompt(field) ? 'skip' : 'read';
  },
  read(record) {
    const prompt = promptIn(record);
    const run = runOf((name) => stringAt(record, name));
    return prompt && isWanted(run, wanted)
      ? { ...prompt, run, time: timeAt(record, 'ts') }
      : undefined;
  },
});
