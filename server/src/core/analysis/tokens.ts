import type { CountTokens } from '../base/text/token-counter';
import { isEstimated, rescaled, type TokenizerName } from '../base/text/tokenizers';
import type { ResolvedPrompt } from '../contract/harness';
import type { Section, Zone } from '../model/assembly';
import { bodyText, isOwn, wrappedText } from '../model/render';
import { memoize } from '../base/memoize';
import { sum } from '../base/sum';
import { isStandIn } from './models';

/** Token counts are kept apart from the assembly, so that diagnostics need no tokenizer. */
export interface Tokens extends Readonly<Record<Zone, number>> {
  readonly tokenizer: TokenizerName;
  readonly count: CountTokens;
  /** False when the model's own tokenizer is only estimated, and so is every count. */
  readonly isCountExact: boolean;
  /** Without the wrapper. An estimate for built-in text. */
  readonly of: (section: Section) => number;
  /** With the wrapper and a separator. */
  readonly withWrapper: (section: Section) => number;
  /** Like each zone's, it includes built-in text. */
  readonly total: number;
  /** True for a total of inexact counts, or with built-in text that is known by its size at best. */
  readonly isEstimate: boolean;
  /** True when built-in text of unknown size is missing from the totals. */
  readonly isPartial: boolean;
  /** The user's own text. The wrappers around it count as built in. */
  readonly own: number;
  /** An estimate of the tool schemas, which are outside the total. */
  readonly tools?: number;
}

export const isUnsized = (section: Section): boolean =>
  section.kind === 'builtin' && section.estimatedTokens === undefined;

export const tokensOf = memoize((prompt: ResolvedPrompt): Tokens => {
  const { host, tokenizer, assembly, capture } = prompt;
  const schemas = capture.kind === 'used' ? capture.captured.toolSchemas : undefined;
  const isCountExact = !isEstimated(tokenizer) && !isStandIn(prompt);
  const count = host.tokenizer(tokenizer);
  const of = memoize((section: Section) =>
    section.kind === 'builtin'
      ? rescaled(section.estimatedTokens ?? 0, tokenizer)
      : count(bodyText(section)),
  );
  const withWrapper = memoize((section: Section) =>
    section.kind === 'builtin'
      ? of(section)
      : count(wrappedText(section) + (section.joiner ?? assembly.separator)),
  );
  const where = (test: (section: Section) => boolean): number =>
    sum(assembly.sections.filter(test).map(withWrapper));
  return {
    tokenizer,
    count,
    isCountExact,
    of,
    withWrapper,
    stable: where(({ zone }) => zone === 'stable'),
    volatile: where(({ zone }) => zone === 'volatile'),
    unknown: where(({ zone }) => zone === 'unknown'),
    total: where(() => true),
    isEstimate: !isCountExact || assembly.sections.some(({ kind }) => kind === 'builtin'),
    isPartial: assembly.sections.some(isUnsized),
    own: sum(assembly.sections.filter((section) => isOwn(assembly, section)).map(of)),
    tools: schemas
      ? count(schemas)
      : assembly.estimatedToolTokens && rescaled(assembly.estimatedToolTokens, tokenizer),
  };
});
