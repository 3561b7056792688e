import { omitted } from '../../input-file';
import type { Assembly, InputFile } from '../../model';
import { sentSpans } from '../../sent';
import { measure } from '../../text/measure';
import { textAt, type Span } from '../../text/spans';
import { sum } from '../../tokens';
import { unitOf } from '../sizes';
import type { PartKind } from './shape';

const MOST_AT_EACH_END = 150;

/** Neighbouring text of a file that shares one fate. */
export interface Stretch extends Span {
  readonly kind: PartKind;
  /** Without the white space and markup that the harness drops in passing. */
  readonly size: number;
}

/** They cover the file, unless none of it is either sent or lost. */
export function stretchesOf(assembly: Assembly, file: InputFile): Stretch[] {
  const text = file.source?.text ?? '';
  const lost = omitted(file, 'limit');
  const [firstCut, lastCut] = [lost[0], lost.at(-1)];
  function kindOfKept({ start }: Span): PartKind {
    if (!firstCut || !lastCut) return 'kept';
    return start < firstCut.start ? 'head' : start < lastCut.start ? 'digest' : 'tail';
  }
  const fates = [
    ...sentSpans(assembly, file.path).map((span) => ({ span, kind: kindOfKept(span) })),
    ...lost.map((span) => ({ span, kind: 'lost' as const })),
    ...omitted(file, 'filtered', 'not-sent').map((span) => ({ span, kind: 'filtered' as const })),
  ].sort((a, b) => a.span.start - b.span.start);

  const stretches: { -readonly [Key in keyof Stretch]: Stretch[Key] }[] = [];
  for (const { span, kind } of fates) {
    const size = measure(textAt(text, span), unitOf(file));
    const last = stretches.at(-1);
    if (last?.kind === kind) last.size += size;
    else {
      if (last) last.end = span.start;
      stretches.push({ kind, size, start: last ? span.start : 0, end: text.length });
    }
  }
  return stretches;
}

/** A long digest has more stretches than a gauge has pixels, so those in the middle become one. */
export function thinned(stretches: readonly Stretch[]): readonly Stretch[] {
  const middle = stretches.slice(MOST_AT_EACH_END, -MOST_AT_EACH_END);
  const [first, last] = [middle[0], middle.at(-1)];
  if (!first || !last || first === last) return stretches;
  const size = sum(middle.map((each) => each.size));
  const mixed: Stretch = { kind: 'mixed', size, start: first.start, end: last.end };
  return stretches.toSpliced(MOST_AT_EACH_END, middle.length, mixed);
}
