import { omitted } from '../../model/input-file';
import type { Assembly, InputFile } from '../../model/assembly';
import { sentSpans } from '../../model/queries';
import { measure } from '../../base/text/measure';
import { textAt, type Span } from '../../base/text/spans';
import { sum } from '../../base/sum';
import { unitOf } from '../sizes';
import type { PartKind } from './shape';

const MAX_AT_EACH_END = 150;

/** Neighbouring text of a file that shares one fate. */
export interface GaugeSlice extends Span {
  readonly kind: PartKind;
  /** Without the white space and markup that the harness drops in passing. */
  readonly size: number;
}

/** They cover the file, unless none of it is either sent or lost. */
export function gaugeSlicesOf(assembly: Assembly, file: InputFile): GaugeSlice[] {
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

  const slices: { -readonly [Key in keyof GaugeSlice]: GaugeSlice[Key] }[] = [];
  for (const { span, kind } of fates) {
    const size = measure(textAt(text, span), unitOf(file));
    const last = slices.at(-1);
    if (last?.kind === kind) last.size += size;
    else {
      if (last) last.end = span.start;
      slices.push({ kind, size, start: last ? span.start : 0, end: text.length });
    }
  }
  return slices;
}

/** A long digest has more segments than a gauge has pixels, so those in the middle become one. */
export function thinned(slices: readonly GaugeSlice[]): readonly GaugeSlice[] {
  const middle = slices.slice(MAX_AT_EACH_END, -MAX_AT_EACH_END);
  const [first, last] = [middle[0], middle.at(-1)];
  if (!first || !last || first === last) return slices;
  const size = sum(middle.map((each) => each.size));
  const mixed: GaugeSlice = { kind: 'mixed', size, start: first.start, end: last.end };
  return slices.toSpliced(MAX_AT_EACH_END, middle.length, mixed);
}
