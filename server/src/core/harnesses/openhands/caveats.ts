import type { Settings } from './settings';

/** What was assumed about this launch, or is not known. */
export function caveatsOf(settings: Settings): string[] {
  const { agent, options, override, suffix, isProfileAssumed } = settings;
  const passed = [
    override?.kind === 'file' && `${override.title} as system_prompt`,
    suffix?.kind === 'file' && `${suffix.title} as system_message_suffix`,
  ].filter(Boolean);
  return [
    isProfileAssumed &&
      'A launch from an agent profile is assumed, with project and user skills on; its public skills are not shown. Once you choose the harness, or set load_project_skills or load_user_skills, the defaults of the SDK apply, by which both are off.',
    agent !== 'acp' &&
      options.model === undefined &&
      'The option model is not set, so the prompt is that of a model of no known family: CLAUDE.md and GEMINI.md both load, and there is no IMPORTANT section.',
    passed.length > 0 &&
      `Your launcher is assumed to pass ${passed.join(' and ')}. OpenHands does not look for such a file by itself.`,
    agent === 'acp' &&
      'An ACP agent keeps its own system prompt. The dynamic block is added once to the first user message, and the agent may read AGENTS.md again by itself.',
    options.agent_type === 'plan' &&
      override !== undefined &&
      'Only the hosted service accepts system_prompt for the plan agent. It also keeps its planning tools and workflow instructions, which are not shown.',
  ].filter((caveat) => caveat !== false);
}
