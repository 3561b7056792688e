import type { ResolvedPrompt } from '../contract/harness';
import { ZONES, type FileSection, type Section, type Zone } from '../model/assembly';
import type { Location, Span } from '../base/text/spans';
import { isOwn, placeholder, renderPrompt, runsOf, wrappedText, type Run } from '../model/render';
import { fileAt } from '../model/queries';
import { Lines } from '../base/text/lines';
import { listOf } from '../base/text/wording';
import { memoize } from '../base/memoize';

/** One section of the rendered prompt, or one placeholder line. */
export interface Region extends Span {
  readonly title: string;
  readonly zone: Zone;
  readonly isOwn: boolean;
  readonly sections: readonly Section[];
}

/** A segment of the rendered prompt, and the place that it leads back to. */
export interface TraceSpan extends Span {
  readonly origin: Location;
  /** `generated` text is not in the file: its origin is where in the file it stands. */
  readonly kind: 'source' | 'derived' | 'generated';
}

/** The final prompt with its map. All spans are offsets into `lines.text`, in order. */
export interface Trace {
  readonly lines: Lines;
  readonly regions: readonly Region[];
  readonly segments: readonly TraceSpan[];
  readonly boundary?: Span;
}

const MAX_NAMED = 2;

type Part = Pick<Region, 'title' | 'sections'> & { readonly text: string };

function partsOf(prompt: ResolvedPrompt, run: Run): Part[] {
  if (run.kind === 'builtin') {
    const { opening = '', closing = '' } = run.sections[0] ?? {};
    const text = opening + placeholder(prompt, run.sections) + closing;
    const title = listOf(
      run.sections.map((section) => section.title),
      MAX_NAMED,
    );
    return [{ title, sections: run.sections, text }];
  }
  return run.sections.map((section) => ({
    title:
      section.kind === 'text'
        ? section.title
        : (fileAt(prompt.assembly, section.path)?.title ?? section.path),
    sections: [section],
    text: wrappedText(section),
  }));
}

function fileSegments(
  { path: own, opening, body, closing }: FileSection,
  start: number,
): TraceSpan[] {
  const segments: TraceSpan[] = [];
  const reached = new Map<string, number>();
  const wrapper = (text: string) => ({ kind: 'generated', text, path: own }) as const;
  for (const piece of [wrapper(opening), ...body, wrapper(closing)]) {
    const { kind, text, path = own } = piece;
    const at = reached.get(path) ?? 0;
    let span = { start: at, end: at };
    if (piece.kind === 'source') span = { start: piece.start, end: piece.start + text.length };
    if (piece.kind === 'derived') span = piece.from;
    reached.set(path, span.end);
    if (text) segments.push({ kind, start, end: (start += text.length), origin: { path, span } });
  }
  return segments;
}

function segmentsOf({ sections: [section], start, end }: Region): TraceSpan[] {
  if (section?.kind === 'file') return fileSegments(section, start);
  const origin = section?.kind === 'text' && section.origin;
  return origin ? [{ kind: 'derived', start, end, origin }] : [];
}

export const traceOf = memoize((prompt: ResolvedPrompt): Trace => {
  const { assembly } = prompt;
  const text = renderPrompt(prompt, 'whole');
  let offset = 0;
  // Only a joiner lies between one part and the next, so the first match is the part itself.
  const locate = (part: string): Span => {
    const start = Math.max(offset, text.indexOf(part, offset));
    return { start, end: (offset = Math.min(start + part.length, text.length)) };
  };

  let boundary: Span | undefined;
  const regions = ZONES.flatMap((zone) => {
    const parts = runsOf(assembly, zone).flatMap((run) => partsOf(prompt, run));
    if (zone === 'volatile' && assembly.boundary && parts.some((part) => part.text)) {
      boundary = locate(assembly.boundary.line);
    }
    return parts.map(({ title, sections, text: part }): Region => {
      const own = sections.some((section) => isOwn(assembly, section));
      return { title, zone, sections, isOwn: own, ...locate(part) };
    });
  });

  const origin = assembly.boundary?.origin;
  const segments = regions.flatMap(segmentsOf);
  if (boundary && origin) segments.push({ kind: 'source', ...boundary, origin });
  return {
    lines: new Lines(text),
    regions,
    segments: segments.sort((a, b) => a.start - b.start),
    boundary,
  };
});
