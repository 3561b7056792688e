/** The first that matches wins, so "claude-o1" is a GPT. */
const FAMILIES = [
  ['GPT', /gpt-|o[134]/],
  ['Claude', /claude/],
  ['Gemini', /gemini/],
  ['Llama', /llama/],
  ['Mistral', /mistral/],
  ['DeepSeek', /deepseek/],
  ['Qwen', /qwen/],
] as const;

export type Family = (typeof FAMILIES)[number][0];

export interface Model {
  readonly family: Family;
  readonly variant?: 'GPT-5' | 'GPT-5 Codex';
}

/** By the first of the ids that is of a known family. */
export function recogniseModel(...ids: readonly (string | null | undefined)[]): Model | undefined {
  for (const id of ids.map((each) => each?.toLowerCase() ?? '')) {
    const family = FAMILIES.find(([, pattern]) => pattern.test(id))?.[0];
    if (!family) continue;
    if (/gpt-5(?:\.[1235])?-codex/.test(id)) return { family, variant: 'GPT-5 Codex' };
    return id.includes('gpt-5') ? { family, variant: 'GPT-5' } : { family };
  }
  return undefined;
}
