/** Where a cache hit can end: at the edge of the stable block, or at any token. */
export const MATCHINGS = ['wholeBlock', 'fromFirstChange'] as const;
export type Matching = (typeof MATCHINGS)[number];

export interface Provider {
  /** Null when the model is not known. */
  readonly name: string | null;
  readonly matching: Matching;
  /** A shorter prefix is not cached at all. */
  readonly minimumTokens: number;
  /** Multiples of the input price. */
  readonly read: number;
  readonly write: number;
  readonly longWrite: number;
}

const anthropic = (minimumTokens: number): Provider => ({
  name: 'Anthropic',
  matching: 'wholeBlock',
  minimumTokens,
  read: 0.1,
  write: 1.25,
  longWrite: 2,
});

const byPrefix = (name: string, minimumTokens: number, write = 1, read = 0.1): Provider => ({
  name,
  matching: 'fromFirstChange',
  minimumTokens,
  read,
  write,
  longWrite: write,
});

/** As the providers published them in December 2026. The first match counts; "-" is also ".". */
const PROVIDERS: readonly (readonly [RegExp, Provider])[] = [
  [/^(ollama|vllm|llama-?cpp|lm-?studio|local)\b/, byPrefix('a local server', 0, 1, 0)],
  [/opus-4-[56]\b|haiku-4-5\b/, anthropic(4096)],
  [/opus-4-7\b|haiku-3-5\b|3-5-haiku|sonnet-4-6\b/, anthropic(2048)],
  [/opus-5\b(?!-5\b)|(fable|mythos)-5-1\b/, anthropic(512)],
  [/claude|anthropic|opus|sonnet|haiku/, anthropic(1024)],
  [/gpt-(5-[6-9]\b|[6-9])/, byPrefix('OpenAI', 1024, 1.25)],
  [/gpt|openai/, byPrefix('OpenAI', 1024)],
  [/gemini-2/, byPrefix('Gemini', 2048)],
  [/gemini/, byPrefix('Gemini', 4096)],
];

/** The costlier way of matching, so that a warning is not missed. */
const UNKNOWN = { ...anthropic(1024), name: null };

export function providerOf(model: string | undefined): Provider {
  const name = model?.toLowerCase().replace(/[._ ]/g, '-') ?? '';
  return PROVIDERS.find(([pattern]) => pattern.test(name))?.[1] ?? UNKNOWN;
}
