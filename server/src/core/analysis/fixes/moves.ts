import type { Finding } from '../../model/finding';
import type { Inspection } from '../rules';
import type { InputFile } from '../../model/assembly';
import { type Location, intersect, lengthOf, type Span } from '../../base/text/spans';
import { boundaryIn, fileAt, markerOf, sentSpans } from '../../model/queries';
import { moveBelowBoundary, moveWholeFile } from './below-boundary';
import { isMovable } from './excerpt';
import type { Excerpt, Fix } from '../../model/fix';
import { moveOutOfPrompt } from './out-of-prompt';
import { overflowOf } from './overflow';
import { isRead } from './proof';
import { sectionAt, tidyUnits, unitsOf } from './units';

// Which moves suit some text: that of a finding, a selection or the cursor's section.

function excerptAt({ assembly }: Inspection, path: string, spans: readonly Span[]): Excerpt[] {
  const file = fileAt(assembly, path);
  if (!file?.source || !isMovable(file) || !isRead(file)) return [];
  const units = unitsOf(file.source, spans, markerOf(assembly));
  return units.length > 0 ? [{ file, source: file.source, units }] : [];
}

/** The part that is not below the boundary already. */
function stablePart({ assembly }: Inspection, excerpt: Excerpt): Excerpt[] {
  const { file, source } = excerpt;
  if (sentSpans(assembly, file.path, 'stable').length === 0) return [];
  const above = { start: 0, end: boundaryIn(assembly, file.path)?.span.start ?? Infinity };
  const units = tidyUnits(source, intersect(excerpt.units, [above]), markerOf(assembly));
  return units.length > 0 ? [{ ...excerpt, units }] : [];
}

const refactoringsOf = (inspection: Inspection, excerpt: Excerpt): Fix[] => [
  ...stablePart(inspection, excerpt).flatMap((part) => [
    ...moveBelowBoundary(inspection, part),
    ...moveWholeFile(inspection, part.file.path, part.source),
  ]),
  ...moveOutOfPrompt(inspection, excerpt),
  ...(inspection.discovery.refactorings?.(inspection, excerpt) ?? []),
];

export const flagged = ({ unit, span }: Finding): Span => unit ?? span;

/** For text that keeps spoiling the cache. */
export const moveChangingText = (inspection: Inspection, finding: Finding): Fix[] =>
  excerptAt(inspection, finding.path, finding.movable ?? [flagged(finding)])
    .flatMap((excerpt) => stablePart(inspection, excerpt))
    .flatMap((part) => refactoringsOf(inspection, part));

/** For a file that a limit cuts. */
export function moveOverflow(inspection: Inspection, file: InputFile): Fix[] {
  const excerpt = overflowOf(inspection, file);
  return excerpt ? moveOutOfPrompt(inspection, excerpt, { mustCutLess: true }) : [];
}

export function moveAll(inspection: Inspection, path: string): Fix[] {
  const findings = inspection.findings.filter(
    (finding) =>
      finding.path === path && finding.code === 'volatile-in-stable' && finding.severity !== 'hint',
  );
  if (findings.length < 2) return [];
  const all = `, for all ${findings.length} findings`;
  return excerptAt(inspection, path, findings.map(flagged))
    .flatMap((excerpt) => stablePart(inspection, excerpt))
    .flatMap((part) => {
      const below = moveBelowBoundary(inspection, part);
      const works = below.some(({ disabled }) => !disabled);
      return works ? below : [...below, ...moveOutOfPrompt(inspection, part)];
    })
    .map((fix) => ({
      ...fix,
      title: fix.title.replace(/(?= \()|$/, all),
      findings,
      grade: 'manual' as const,
    }));
}

function moveSection(inspection: Inspection, path: string, offset: number): Fix[] {
  const source = fileAt(inspection.assembly, path)?.source;
  const section = source && sectionAt(source, offset);
  if (!section) return [];
  return excerptAt(inspection, path, [section]).flatMap((excerpt) =>
    moveOutOfPrompt(inspection, excerpt, { section: section.title }),
  );
}

/** The moves for text that the user selected, widened to whole units; or for the cursor's section. */
export function refactoringsAt(inspection: Inspection, { path, span }: Location): Fix[] {
  if (lengthOf(span) === 0) return moveSection(inspection, path, span.start);
  return excerptAt(inspection, path, [span])
    .flatMap((excerpt) => refactoringsOf(inspection, excerpt))
    .map((fix) => ({ ...fix, grade: 'manual' as const }));
}
