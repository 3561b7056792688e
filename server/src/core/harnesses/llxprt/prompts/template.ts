import type { SourceText } from '../../../base/text/source';
import type { Omission, Template, Variable } from '../../../model/assembly';
import { isBlank } from '../../../base/text/lines';
import { memoize } from '../../../base/memoize';
import { indexAfter, textAt, type Span } from '../../../base/text/spans';
import { fromSource, generated, type Traced } from '../../../base/text/traced';
import { compressionOf } from './compression';

const OPENING = '{{';
const CLOSING = '}}';

export type VariableUse = Template['uses'][number];

/** Compression never adds or removes a brace, so these are the uses in the compressed text too. */
const usesIn = memoize(({ text }: SourceText): VariableUse[] => {
  const uses: VariableUse[] = [];
  let close = -1;
  for (let open = text.indexOf(OPENING); open !== -1;) {
    const inner = open + OPENING.length;
    if (close < inner) close = text.indexOf(CLOSING, inner);
    if (close === -1) break;
    const next = text.indexOf(OPENING, inner);
    const isNested = next !== -1 && next < close;
    const name = isNested ? '' : text.slice(inner, close).trim();
    if (name) uses.push({ name, span: { start: open, end: close + CLOSING.length } });
    open = next;
  }
  return uses;
});

export const templateOf = (source: SourceText, variables: readonly Variable[]): Template => ({
  opening: OPENING,
  closing: CLOSING,
  variables,
  uses: usesIn(source),
});

/** The harness looks names up in a plain object, so those that every object has print something. */
export const inheritedValue = (name: string): string | undefined =>
  name in Object.prototype ? String(Reflect.get({}, name)) : undefined;

interface Replacement {
  readonly span: Span;
  readonly by: Traced;
}

/** The file compressed and then filled in, and why parts of it are gone. */
export function fill(
  source: SourceText,
  { uses, variables }: Template,
): { body: Traced; causes: Omission[] } {
  const { text } = source;
  const values = new Map(variables.map(({ name, value }) => [name, value]));
  const useSpans = uses.map(({ span }) => span);
  const tidying = compressionOf(source).filter(({ span }) => {
    const use = useSpans[indexAfter(useSpans, span.start)];
    return !use || span.start <= use.start;
  });
  const replacements = [
    ...tidying.map((edit): Replacement => ({ span: edit.span, by: generated(edit.text) })),
    ...uses.map(({ name, span }): Replacement => {
      const value = values.get(name) ?? inheritedValue(name);
      return { span, by: value ? [{ kind: 'derived', text: value, from: span }] : [] };
    }),
  ].sort((a, b) => a.span.start - b.span.start);

  const keptBefore = (index: number): Traced =>
    fromSource(text, {
      start: replacements[index - 1]?.span.end ?? 0,
      end: replacements[index]?.span.start ?? text.length,
    });
  return {
    body: [
      ...replacements.flatMap(({ by }, index) => [...keptBefore(index), ...by]),
      ...keptBefore(replacements.length),
    ],
    causes: [
      ...uses.map(({ name, span }): Omission => ({
        span,
        reason: values.has(name) ? 'markup' : 'filtered',
      })),
      ...tidying
        .filter(({ span }) => !isBlank(textAt(text, span)))
        .map(({ span }): Omission => ({ span, reason: 'markup' })),
    ],
  };
}
