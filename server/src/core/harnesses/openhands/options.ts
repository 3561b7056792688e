import * as v from 'valibot';
import type { Launch } from '../../contract/launch';
import { option, valuesOf, type ValuesOf } from '../../toolkit/options';

export const DEFAULT_TEMPLATE = 'system_prompt.j2';
export const PLANNING_TEMPLATE = 'system_prompt_planning.j2';
export const DEFAULT_POLICY = 'security_policy.j2';

const AGENT_TYPES = ['default', 'plan', 'acp'] as const;
const SECRETS = 'a list of objects, each with a name and perhaps a description';
const KWARGS =
  'an object in which llm_security_analyzer, cli_mode and enable_browser are true or false, and plan_structure and soul_content are strings';

/** Python's `None` is a value that callers pass, so null is accepted. */
const textOrNull = (description: string) => ({
  schema: v.nullable(v.string('a string or null')),
  description,
  input: 'text' as const,
});

export const OPTIONS = {
  model: option.text('The model id, which decides whether CLAUDE.md and GEMINI.md load.', [
    'anthropic/claude-sonnet-4-5',
    'openai/gpt-5',
    'openai/gpt-5-codex',
    'gemini/gemini-2.5-pro',
  ]),
  model_canonical_name: textOrNull('The name to try when the model id is of no known family.'),
  working_dir: option.path('folder', "The agent's working directory."),
  agent_type: {
    ...option.text('The kind of agent.', AGENT_TYPES),
    schema: v.picklist(AGENT_TYPES, `one of: ${AGENT_TYPES.join(', ')}`),
  },
  agent_profile: option.text('The name of a profile in ~/.openhands/agent-profiles.'),
  load_project_skills: option.flag("Whether AGENTS.md and the project's skills load."),
  load_user_skills: option.flag('Whether the skills in your home folder load.'),
  load_public_skills: option.flag("Whether the vendor's catalogue of skills loads."),
  marketplace_path: textOrNull('The manifest that selects public skills; null selects all.'),
  load_memory: option.flag('Whether the two MEMORY.md files load.'),
  disabled_skills: option.list('The names of skills to leave out.', [['agents']]),
  system_prompt: textOrNull('Text that replaces the whole static block.'),
  system_prompt_file: option.path('file', 'A file whose text you pass as system_prompt.'),
  system_message_suffix: textOrNull('Text that is added to the dynamic block.'),
  system_message_suffix_file: option.path(
    'file',
    'A file whose text you pass as system_message_suffix.',
  ),
  system_prompt_filename: option.text('A stock template, or the path of your own.', [
    DEFAULT_TEMPLATE,
    PLANNING_TEMPLATE,
  ]),
  security_policy_filename: option.text('The path of your own policy; empty for none.', [
    DEFAULT_POLICY,
  ]),
  system_prompt_kwargs: option.json(
    'Switches and texts for the built-in sections.',
    v.looseObject(
      {
        llm_security_analyzer: v.optional(v.boolean(KWARGS)),
        cli_mode: v.optional(v.boolean(KWARGS)),
        enable_browser: v.optional(v.boolean(KWARGS)),
        plan_structure: v.optional(v.string(KWARGS)),
        soul_content: v.optional(v.string(KWARGS)),
      },
      KWARGS,
    ),
  ),
  secrets: option.json(
    'The names and descriptions of secrets, never their values.',
    v.array(
      v.object({ name: v.string(SECRETS), description: v.nullish(v.string(SECRETS)) }, SECRETS),
      SECRETS,
    ),
  ),
  current_datetime: textOrNull('The date to state instead of now; null leaves it out.'),
};

export type Options = ValuesOf<typeof OPTIONS>;

export const optionsOf = (launch: Launch): Options => valuesOf(OPTIONS, launch);
