import { CLAUDE, lookUp } from '../models';

/** Where a cache hit can end: at the edge of the stable block, or at any token. */
export const MATCHINGS = ['wholeBlock', 'fromFirstChange'] as const;
export type Matching = (typeof MATCHINGS)[number];

export interface Provider {
  /** Null when the model is not known. */
  readonly name: string | null;
  readonly matching: Matching;
  /** False when it caches only what the request marks. */
  readonly isAutomatic: boolean;
  /** A shorter prefix is not cached at all. */
  readonly minimumTokens: number;
  /** Multiples of the input price. */
  readonly read: number;
  readonly write: number;
  readonly longWrite: number;
}

const anthropic = (minimumTokens: number, read = 0.1): Provider => ({
  name: 'Anthropic',
  matching: 'wholeBlock',
  isAutomatic: false,
  minimumTokens,
  read,
  write: 1.25,
  longWrite: 2,
});

const byPrefix = (name: string, minimumTokens: number, read = 0.1): Provider => ({
  name,
  matching: 'fromFirstChange',
  isAutomatic: true,
  minimumTokens,
  read,
  write: 1,
  longWrite: 1,
});

/** From GPT-5.6, a hit ends only where a message does. */
const BY_MESSAGE: Provider = {
  ...byPrefix('OpenAI', 1024),
  matching: 'wholeBlock',
  write: 1.25,
  longWrite: 1.25,
};

/** As the providers published them in December 2026. */
const PROVIDERS: readonly (readonly [RegExp, Provider])[] = [
  [/^(ollama|vllm|llama-?cpp|lm-?studio|local)\b/, byPrefix('a local server', 0, 0)],
  [/opus-4-[56]\b|haiku-4-5\b/, anthropic(4096)],
  [/opus-4-7\b|haiku-3-5\b|3-5-haiku|sonnet-4-6\b/, anthropic(2048)],
  [/(opus|sonnet)-5-5\b/, anthropic(1024, 0.05)],
  [/(fable|mythos)-5-1\b/, anthropic(512, 0.025)],
  [/opus-5\b/, anthropic(512)],
  [CLAUDE, anthropic(1024)],
  [/gpt-(5-([6-9]|1\d)\b|[6-9])/, BY_MESSAGE],
  [/gpt-4o/, byPrefix('OpenAI', 1024, 0.5)],
  [/gpt-4-1\b/, byPrefix('OpenAI', 1024, 0.25)],
  [/gemini-2/, byPrefix('Gemini', 2048)],
  [/gemini-4/, byPrefix('Gemini', 4096, 0.05)],
  [/gemini/, byPrefix('Gemini', 4096)],
  [/gpt|openai|(^|\/)o[134]\b/, byPrefix('OpenAI', 1024)],
];

/** The costlier way of matching, so that a warning is not missed. */
const UNKNOWN = { ...anthropic(1024), name: null };

export const providerOf = (model: string | undefined): Provider =>
  lookUp(PROVIDERS, model) ?? UNKNOWN;

/** Whether its blocks are whole messages, so that a boundary inside the system prompt keeps nothing. */
export const ignoresBoundary = ({ isAutomatic, matching }: Provider): boolean =>
  isAutomatic && matching === 'wholeBlock';
