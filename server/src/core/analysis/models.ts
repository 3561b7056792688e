// What a model's name tells: how it counts tokens, and how many it can take.
import type { TokenizerName } from '../base/text/tokenizers';
import type { ReaderResolution } from '../contract/harness';

type Named = Pick<ReaderResolution, 'userConfig' | 'discovery'>;

export const modelOf = ({ userConfig, discovery }: Named): string | undefined =>
  userConfig.cache?.model ?? discovery.model;

/** The value beside the first pattern that matches. In a pattern, "-" is also ".", "_" and a space. */
export function lookUp<Value>(
  table: readonly (readonly [RegExp, Value])[],
  model: string | undefined,
): Value | undefined {
  const name = model?.toLowerCase().replace(/[._ ]/g, '-') ?? '';
  return table.find(([pattern]) => pattern.test(name))?.[1];
}

/** Claude 2 to 4.6. A date may follow the major version, and an alias means the newest model. */
const EARLIER_CLAUDE = /claude-[23]\b|(opus|sonnet|haiku|claude)-(3\b|4\b(?!-([7-9]|1\d)\b))/;
export const CLAUDE = /claude|anthropic|opus|sonnet|haiku|fable|mythos/;

const OWN_TOKENIZERS: readonly (readonly [RegExp, TokenizerName])[] = [
  [EARLIER_CLAUDE, 'claude-4.6'],
  [CLAUDE, 'claude'],
  [/gpt-(3|4\b(?!-[15]\b))/, 'cl100k_base'],
  [/gpt|codex|(^|\/)o[134]\b/, 'o200k_base'],
];

export const tokenizerOf = (prompt: Named): TokenizerName =>
  prompt.userConfig.tokenizer ?? lookUp(OWN_TOKENIZERS, modelOf(prompt)) ?? 'o200k_base';

/** Whether o200k_base only stands in for the tokenizer of a model that is known to have another. */
export function isStandIn(prompt: Named): boolean {
  const model = modelOf(prompt);
  return Boolean(model) && !prompt.userConfig.tokenizer && !lookUp(OWN_TOKENIZERS, model);
}

/** Only where the name settles it. A local model's window is whatever its server was started with. */
const CONTEXT_WINDOWS: readonly (readonly [RegExp, number])[] = [
  [/\[1m\]|(opus|sonnet|haiku|fable|mythos)-5\b/, 1_000_000],
  [/claude-3\b|(opus|sonnet|haiku)-4\b(?!-([6-9]|1\d)\b)/, 200_000],
  [/gemini-(2-5|3)\b/, 1_048_576],
  [/gpt-4o/, 128_000],
];

export const contextWindowOf = (prompt: Named): number | undefined =>
  prompt.userConfig.contextWindow ??
  prompt.discovery.contextWindow ??
  lookUp(CONTEXT_WINDOWS, modelOf(prompt));
