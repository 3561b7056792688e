// Finds volatile text in three steps. Each line is reduced to a shape and read by itself
// (`traits.ts`, `signals/`), then placed under its heading and lead (`sections.ts`), and lines
// that change together are gathered into one finding (`units/`).
import type { SourceText } from '../host';
import { linesOf } from '../text/lines';
import { remember } from '../text/remember';
import { trimSpan, type Span } from '../text/spans';
import { sectionsOf, type Line } from './sections';
import type { LineKind } from './signals';
import { unitsIn, type Unit } from './units';

export type VolatileKind = LineKind | 'log';

export interface VolatileText {
  readonly kind: VolatileKind;
  /** One line: the flagged one, or the first of `unit`. */
  readonly span: Span;
  /** The log, section or table that changes as a whole. */
  readonly unit?: Span;
}

/** A stamp in a log or a status is a finding of its own, unless it heads one of the entries. */
const standsOut = ({ traits, block }: Line, unit: Unit): boolean =>
  traits.isCertain && !(unit.kind === 'log' && block.kind === 'heading' && traits.entry);

function findVolatileText(source: SourceText): VolatileText[] {
  const text = linesOf(source);
  const sections = sectionsOf(source);
  const units = unitsIn(sections);
  const found = units.map(({ kind, start, end }): VolatileText => ({
    kind,
    span: trimSpan(source.text, text.content(text.lineAt(start))),
    unit: { start, end },
  }));

  let nextUnit = 0;
  for (const line of sections.flatMap(({ title, lines }) => (title ? [title, ...lines] : lines))) {
    const { kind, span } = line;
    if (!kind) continue;
    let unit = units[nextUnit];
    while (unit && unit.end <= span.start) unit = units[++nextUnit];
    if (!unit || span.start < unit.start || standsOut(line, unit))
      found.push({ kind, span: trimSpan(source.text, span) });
  }
  return found.sort((a, b) => a.span.start - b.span.start);
}

/** Text that looks rewritten often or filled per request. It favours a miss over a false alarm. */
export const volatileTextIn = remember(findVolatileText);
