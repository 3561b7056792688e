import type { Finding } from '../finding';
import type { Inspection } from '../inspect';
import type { InputFile, Location } from '../model';
import { boundaryIn, fileAt, markerOf, sentSpans } from '../sent';
import { intersect, lengthOf, touches, type Span } from '../text/spans';
import { moveBelowBoundary, moveWholeFile } from './below-boundary';
import { isMovable, type Excerpt } from './excerpt';
import { fitToBudget } from './fit-to-budget';
import type { Fix } from './fix';
import { mergeRetired } from './merge-retired';
import { moveOutOfPrompt } from './out-of-prompt';
import { overflowOf } from './overflow';
import { ignoreFinding, pinRelease } from './project-edits';
import { isRead } from './proof';
import { raiseLimit } from './raise';
import { renameToProperCase } from './rename';
import { resaveAsUtf8 } from './resave';
import { sectionAt, tidyUnits, unitsOf } from './units';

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

const movesOf = (inspection: Inspection, excerpt: Excerpt): Fix[] => [
  ...stablePart(inspection, excerpt).flatMap((part) => [
    ...moveBelowBoundary(inspection, part),
    ...moveWholeFile(inspection, part.file.path, part.source),
  ]),
  ...moveOutOfPrompt(inspection, excerpt),
  ...(inspection.discovery.moves?.(inspection, excerpt) ?? []),
];

const flagged = ({ unit, span }: Finding): Span => unit ?? span;

const loadingCures = (inspection: Inspection, file: InputFile): Fix[] => [
  ...renameToProperCase(inspection, file),
  ...mergeRetired(inspection, file),
  ...(file.source?.bytes || file.source?.isUtf8 === false ? resaveAsUtf8(inspection, file) : []),
];

function curesFor(inspection: Inspection, finding: Finding): Fix[] {
  const { path, code, releasesToPin } = finding;
  const file = fileAt(inspection.assembly, path);
  if (code === 'volatile-in-stable' || code === 'frequently-edited') {
    return excerptAt(inspection, path, finding.movable ?? [flagged(finding)])
      .flatMap((excerpt) => stablePart(inspection, excerpt))
      .flatMap((part) => movesOf(inspection, part));
  }
  if (file && (code === 'truncated' || code === 'dropped')) {
    const excerpt = overflowOf(inspection, file);
    const moves =
      excerpt && isMovable(excerpt.file)
        ? moveOutOfPrompt(inspection, excerpt, { mustCutLess: true })
        : [];
    return [...moves, ...fitToBudget(inspection, finding, file), ...raiseLimit(inspection, file)];
  }
  if (file && finding.overrun) return fitToBudget(inspection, finding, file);
  if (file && code === 'garbled') return resaveAsUtf8(inspection, file);
  if (file?.source && isMovable(file) && code === 'boundary-misplaced') {
    return moveWholeFile(inspection, path, file.source);
  }
  if (releasesToPin) return releasesToPin.map((version) => pinRelease(inspection, version));
  return file?.exclusion?.isFault && code === 'not-loaded' ? loadingCures(inspection, file) : [];
}

/** The harness's own fixes for a finding, then those that all share. */
export const curesOf = (inspection: Inspection, finding: Finding): Fix[] => [
  ...(inspection.discovery.cures?.(inspection, finding) ?? []),
  ...curesFor(inspection, finding),
];

function moveAll(inspection: Inspection, path: string): Fix[] {
  const findings = inspection.findings.filter(
    (finding) => finding.path === path && finding.code === 'volatile-in-stable',
  );
  if (findings.length < 2) return [];
  const all = `, for all ${findings.length} findings in this file`;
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
      isPreferred: false,
    }));
}

const MOST_FINDINGS = 3;

export const findingsAt = ({ findings }: Inspection, { path, span }: Location): Finding[] =>
  findings
    .filter((finding) => finding.path === path && finding.severity !== 'hint')
    .filter((finding) =>
      [flagged(finding), ...(finding.faded ?? [])].some((each) => touches(each, span)),
    );

/** The fixes for the findings at that place, each proved by re-assembling. */
export function fixesAt(inspection: Inspection, place: Location): Fix[] {
  const findings = findingsAt(inspection, place)
    // A wide selection would otherwise bring a menu of dozens, each with a proof to compute.
    .filter(
      (finding, index, all) => index < MOST_FINDINGS || all[index - 1]?.code !== finding.code,
    );
  const forEach = (fixesFor: (finding: Finding) => Fix[]): Fix[] =>
    findings.flatMap((finding) =>
      fixesFor(finding).map((fix) => ({ ...fix, findings: [finding] })),
    );
  return [
    ...forEach((finding) => curesOf(inspection, finding)),
    ...(findings.some(({ code }) => code === 'volatile-in-stable')
      ? moveAll(inspection, place.path)
      : []),
    ...forEach((finding) =>
      finding.code === 'invalid-config' ? [] : [ignoreFinding(inspection, finding)],
    ),
  ];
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
export function movesFor(inspection: Inspection, { path, span }: Location): Fix[] {
  if (lengthOf(span) === 0) return moveSection(inspection, path, span.start);
  return excerptAt(inspection, path, [span])
    .flatMap((excerpt) => movesOf(inspection, excerpt))
    .map((fix) => ({ ...fix, isPreferred: false }));
}

const sameEffect = (fix: Fix): string =>
  JSON.stringify([fix.disabled && fix.title, fix.changes.map(({ path, edits }) => [path, edits])]);

/** Several findings, or a finding and a selection, can lead to the same edit. */
export function distinct(fixes: readonly Fix[]): Fix[] {
  const effects = fixes.map(sameEffect);
  return fixes.filter((_, index) => effects.indexOf(effects[index] as string) === index);
}
