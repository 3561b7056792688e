// Finds volatile text in three steps. Each line is reduced to a shape and read by itself
// (`traits.ts`, `signals/`). Where that shows something (`cues.ts`), lines are placed under their
// heading and lead (`sections.ts`), and those that change together make one finding (`units/`).
import type { SourceText } from '../host';
import { linesOf } from '../text/lines';
import { outlineOf } from '../text/markdown';
import { remember } from '../text/remember';
import {
  indexAfter,
  intersect,
  merge,
  overlapsAny,
  subtract,
  textAt,
  totalLength,
  trimSpan,
  type Span,
} from '../text/spans';
import { hasCue } from './cues';
import { sectionsOf, type Line, type Section } from './sections';
import type { LineKind } from './signals';
import { isBareDateTime } from './signals/certain';
import { traitsOf } from './traits';
import { unitsIn, type Unit } from './units';
import { runsOf } from './units/unit';

export type VolatileKind = LineKind | 'log';

export interface VolatileText {
  readonly kind: VolatileKind;
  /** One line: the flagged one, or the first of `unit`. */
  readonly span: Span;
  /** The log, section or table that changes as a whole. */
  readonly unit?: Span;
}

/** Dates and times that stand alone, several to a log, are the heads of its entries. */
function entryHeadsIn(unit: Unit, lines: readonly Line[]): Line[] {
  if (unit.kind !== 'log') return [];
  const bare = lines.filter(({ traits }) => traits.isCertain && isBareDateTime(traits.shape));
  return bare.length > 1 ? bare : bare.filter(({ block }) => block.kind === 'heading');
}

/** Any other stamp in a log or a status is a finding of its own. */
function standingOut(unit: Unit, lines: readonly Line[]): Line[] {
  const heads = new Set(entryHeadsIn(unit, lines));
  return lines.filter((line) => line.traits.isCertain && !heads.has(line));
}

function findAmong(source: SourceText, sections: readonly Section[]): VolatileText[] {
  const text = linesOf(source);
  const units = unitsIn(sections);
  const found = units.map(({ kind, start, end }): VolatileText => ({
    kind,
    span: trimSpan(source.text, text.content(text.lineAt(start))),
    unit: { start, end },
  }));

  const flagged = sections
    .flatMap(({ title, lines }) => (title ? [title, ...lines] : lines))
    .filter(({ kind }) => kind);
  const holderOf = ({ span }: Line): Unit | undefined => {
    const unit = units[indexAfter(units, span.start)];
    return unit && unit.start <= span.start ? unit : undefined;
  };
  for (const run of runsOf(flagged, (a, b) => holderOf(a) === holderOf(b))) {
    const unit = holderOf(run[0]);
    for (const { kind, span } of unit ? standingOut(unit, run) : run) {
      if (kind) found.push({ kind, span: trimSpan(source.text, span) });
    }
  }
  return found.sort((a, b) => a.span.start - b.span.start);
}

/** The second-level sections of the last file read that held nothing, by their text. */
let quiet = new Set<string>();

/** Such a section needs no context unless a heading in it is dated, so a keystroke reads only one. */
function findVolatileText(source: SourceText): VolatileText[] {
  const { headings, passages } = outlineOf(source);
  const parts = headings
    .filter(({ level }) => level === 2)
    .map((span) => ({ span, text: textAt(source.text, span) }));
  const skipped = parts.filter(({ text }) => quiet.has(text)).map(({ span }) => span);
  const rest = subtract([{ start: 0, end: source.text.length }], skipped);
  const cued = passages.filter((each) => overlapsAny(rest, each) && hasCue(source.text, each));
  const wanted = intersect(cued, rest);
  const sections = sectionsOf(source, (span) => overlapsAny(wanted, span));
  const found = findAmong(source, sections);

  const dated = sections.flatMap(({ title }) => (title?.traits.entry ? title.span : []));
  const notable = merge([...dated, ...found.map(({ span, unit = span }) => unit)]);
  quiet = new Set(parts.filter(({ span }) => !overlapsAny(notable, span)).map(({ text }) => text));
  return found;
}

/** Text that looks rewritten often or filled per request. It favours a miss over a false alarm. */
export const volatileTextIn = remember(findVolatileText);

/** Reading up to this much more than is asked for lets a log be found whole. */
const MOST_NEEDLESS = 100_000;
/** Enough for the lead or the table header that gives a line its sense. */
const CONTEXT = 1000;

/** What touches those merged spans. Of a file that is mostly cut, the rest is not read. */
export function volatileTextWithin(source: SourceText, spans: readonly Span[]): VolatileText[] {
  const isWithin = ({ span }: VolatileText): boolean => overlapsAny(spans, span);
  if (source.text.length - totalLength(spans) <= MOST_NEEDLESS) {
    return volatileTextIn(source).filter(isWithin);
  }
  const near = merge(
    spans.map(({ start, end }) => ({ start: start - CONTEXT, end: end + CONTEXT })),
  );
  const sections = sectionsOf(source, (span) => overlapsAny(near, span));
  return findAmong(source, sections).filter(isWithin);
}

/** Whether a line says when something was updated, and so is no title for what follows it. */
export function isOnlyStamp(line: string): boolean {
  const { isCertain, shape } = traitsOf(line);
  return isCertain && !isBareDateTime(shape);
}
