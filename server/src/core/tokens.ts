import type { CountTokens, TokenizerName } from './host';
import type { Subject } from './inspect';
import type { Section } from './model';
import { wrappedText } from './prompt';
import { remember } from './text/remember';
import { textOf } from './text/traced';

/** Token counts are kept apart from the assembly, so that diagnostics need no tokenizer. */
export interface Tokens {
  readonly tokenizer: TokenizerName;
  readonly count: CountTokens;
  /** Without the wrapper. An estimate for built-in text. */
  readonly of: (section: Section) => number;
  /** With the wrapper and the separator after it. */
  readonly withWrapper: (section: Section) => number;
  /** The totals include built-in text, so they are estimates. */
  readonly stable: number;
  readonly volatile: number;
  readonly total: number;
  /** The part of the total that is not built in. */
  readonly own: number;
}

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

export const tokensOf = remember(({ host, choices, assembly }: Subject): Tokens => {
  const tokenizer = choices.tokenizer ?? 'o200k_base';
  const count = host.tokenizer(tokenizer);
  const of = remember((section: Section) =>
    section.kind === 'builtin' ? section.estimatedTokens : count(textOf(section.body)),
  );
  const withWrapper = remember((section: Section) =>
    section.kind === 'builtin' ? of(section) : count(wrappedText(section) + assembly.separator),
  );
  const where = (test: (section: Section) => boolean): number =>
    sum(assembly.sections.filter(test).map(withWrapper));
  const stable = where(({ zone }) => zone === 'stable');
  const volatile = where(({ zone }) => zone === 'volatile');
  const own = where(({ kind }) => kind === 'file');
  return { tokenizer, count, of, withWrapper, stable, volatile, total: stable + volatile, own };
});
