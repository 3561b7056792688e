// The ways of counting tokens. Claude's tokenizers are not public, so their counts are estimated:
// a weighted sum of the o200k_base count and of kinds of character, fitted to ctok's reconstruction.
import { sum } from '../sum';
import { sumOverChunks, type CountTokens } from './token-counter';

/** Those that gpt-tokenizer counts exactly. */
export type Encoding = 'o200k_base' | 'cl100k_base';

export const TOKENIZERS = ['o200k_base', 'cl100k_base', 'claude', 'claude-4.6'] as const;
export type TokenizerName = (typeof TOKENIZERS)[number];
type Estimate = Exclude<TokenizerName, Encoding>;

type Weights = Readonly<Record<Estimate, number>>;

const PER_TOKEN: Weights = { claude: 0.921, 'claude-4.6': 0.906 };

const PER_MATCH: readonly (readonly [RegExp, Weights])[] = [
  [/[a-z]/g, { claude: 0.243, 'claude-4.6': 0.027 }],
  [/[A-Z]/g, { claude: 0.761, 'claude-4.6': 0.111 }],
  [/[A-Za-z]+/g, { claude: -0.642, 'claude-4.6': -0.039 }],
  [/\d/g, { claude: 0.165, 'claude-4.6': 0.173 }],
  [/[!-/:-@[-`{-~]/g, { claude: 0.296, 'claude-4.6': 0.109 }],
  [/[!-/:-@[-`{-~]+/g, { claude: 0.259, 'claude-4.6': 0.262 }],
  [/\n+/g, { claude: 0.274, 'claude-4.6': 0.272 }],
  // Chinese and Japanese; Korean; Greek and Cyrillic; all else beyond ASCII.
  [/[\u3000-\u30FF\u3400-\u9FFF\uFF00-\uFFEF]/g, { claude: 0.34, 'claude-4.6': 0.396 }],
  [/[\uAC00-\uD7AF]/g, { claude: 0.71, 'claude-4.6': 0.741 }],
  [/[\u0370-\u052F]/g, { claude: 0.171, 'claude-4.6': 0.171 }],
  [
    /[^\p{ASCII}\u0370-\u052F\u3000-\u30FF\u3400-\u9FFF\uAC00-\uD7AF\uFF00-\uFFEF]/gu,
    { claude: 0.763, 'claude-4.6': 0.753 },
  ],
];

/** The median on real instruction files, against o200k_base. */
const RATIOS: Weights = { claude: 1.61, 'claude-4.6': 1.17 };

export const isEstimated = (name: TokenizerName): name is Estimate => name in RATIOS;

/** For text that is known only by its size in o200k_base. */
export const rescaled = (tokens: number, name: TokenizerName): number =>
  isEstimated(name) ? Math.round(tokens * RATIOS[name]) : tokens;

function estimator(name: Estimate, countO200k: CountTokens): CountTokens {
  const estimate = sumOverChunks(
    (text) =>
      PER_TOKEN[name] * countO200k(text) +
      sum(
        PER_MATCH.map(([pattern, weights]) => weights[name] * (text.match(pattern)?.length ?? 0)),
      ),
  );
  return (text) => Math.round(estimate(text));
}

/** Each counter is made on first use. After an edit it counts only the changed lines again. */
export function countersFrom(
  load: (encoding: Encoding) => CountTokens,
): (name: TokenizerName) => CountTokens {
  const encodings: Partial<Record<Encoding, CountTokens>> = {};
  const counters: Partial<Record<TokenizerName, CountTokens>> = {};
  const encoding = (name: Encoding): CountTokens => (encodings[name] ??= load(name));
  return (name) =>
    (counters[name] ??= isEstimated(name)
      ? estimator(name, encoding('o200k_base'))
      : sumOverChunks(encoding(name)));
}
