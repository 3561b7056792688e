// The keys that shape the prompt, for telling when one is misspelt or at the wrong level.
import type { KnownKeys } from '../../toolkit/misplaced-keys';

const AGENTS = ['agents.defaults', 'agents.entries.*', 'agents.list.*'];
const LIMITS = ['bootstrapMaxChars', 'bootstrapTotalMaxChars'];
const SKILL_LIMITS = ['maxSkillsPromptChars', 'maxSkillsInPrompt', 'maxSkillFileBytes'];

const under = (parents: readonly string[], keys: readonly string[]): string[] =>
  parents.flatMap((parent) => keys.map((key) => `${parent}.${key}`));

/** Those that say where the workspaces are. */
export const WORKSPACE_KEYS: KnownKeys = {
  keys: ['agents.ownership', ...under(AGENTS, ['workspace'])],
  outcome: 'OpenClaw refuses to run with a key that it does not know.',
  severity: 'error',
};

export const PROMPT_KEYS: KnownKeys = {
  ...WORKSPACE_KEYS,
  keys: [
    ...WORKSPACE_KEYS.keys,
    ...under(AGENTS, [...LIMITS, 'contextInjection', 'skills', 'heartbeat.lightContext']),
    ...under(['skills.limits'], SKILL_LIMITS),
    ...under(AGENTS.slice(1), ['skillsLimits.maxSkillsPromptChars']),
    ...under(['skills'], ['allowBundled', 'load.extraDirs', 'load.allowSymlinkTargets']),
    'hooks.internal.entries',
  ],
  unique: [...LIMITS, ...SKILL_LIMITS, 'contextInjection'],
  freeForm: ['env', 'plugins', 'skills.entries', 'hooks.internal.entries'],
};

/** A hook's entry may hold any key. */
export const HOOK_KEYS: KnownKeys = {
  keys: under(
    ['hooks.internal.entries.bootstrap-extra-files'],
    ['enabled', 'paths', 'patterns', 'files'],
  ),
  outcome: 'As written, it does nothing.',
  severity: 'warning',
};
