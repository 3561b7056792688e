import { SEVERITIES, type Finding } from '../../model/finding';
import type { Inspection } from '../rules';
import { type Location, touches } from '../../base/text/spans';
import type { Fix } from '../../model/fix';
import { repairAllSkills } from './repair-skills';
import { ignoreFindings } from './project-edits';

import { flagged, moveAll } from './moves';
import { PROVIDERS } from './providers';

export const quickFixesFor = (inspection: Inspection, finding: Finding): Fix[] =>
  PROVIDERS.flatMap(({ codes, provide }) =>
    !codes || codes.includes(finding.code) ? provide(inspection, finding) : [],
  );

const MAX_FINDINGS = 3;

export const findingsAt = ({ findings }: Inspection, { path, span }: Location): Finding[] =>
  findings
    .filter((finding) => finding.path === path && !(finding.severity === 'hint' && finding.faded))
    .filter((finding) =>
      [flagged(finding), ...(finding.faded ?? [])].some((each) => touches(each, span)),
    );

/** What the user is shown as one diagnostic, which may gather the findings of several readers. */
interface Gathered {
  readonly occurrences: readonly { readonly finding: Finding }[];
}

/** The finding, and those that are reported as one with it. */
function sharingCause(
  inspection: Inspection,
  finding: Finding,
  shown: readonly Gathered[],
): Finding[] {
  const { code, severity, path, cause } = finding;
  if (!cause) return [finding];
  const isAlike = (other: Finding): boolean =>
    other.code === code && other.severity === severity && other.cause?.key === cause.key;
  const listed = shown
    .map(({ occurrences }) => occurrences.map((each) => each.finding))
    .filter((all) => all.some((other) => other.path === path && isAlike(other)));
  return [...inspection.findings.filter(isAlike), ...listed.flat()];
}

/** A file beside this one is not loaded, and a line here would load it. */
const importsInto = (inspection: Inspection, path: string): Fix[] => {
  const { host, findings, discovery } = inspection;
  const folder = host.path.dirname(path);
  return findings
    .filter((each) => each.code === 'not-loaded' && each.severity !== 'hint' && each.path !== path)
    .filter(
      (each) =>
        each.match === undefined &&
        [folder, host.path.dirname(folder)].includes(host.path.dirname(each.path)),
    )
    .flatMap((finding) => discovery.quickFixes?.(inspection, finding) ?? [])
    .filter(({ changes }) => changes[0]?.path === path)
    .map((fix) => ({ ...fix, findings: [] }));
};

/** One at most: that which was asked about exactly, or else the most severe. */
function toIgnore(findings: readonly Finding[], { span: asked }: Location): Finding[] {
  const rankOf = ({ span, severity }: Finding): number =>
    span.start === asked.start && span.end === asked.end ? -1 : SEVERITIES.indexOf(severity);
  return findings
    .filter(({ code }) => code !== 'invalid-config')
    .sort((a, b) => rankOf(a) - rankOf(b))
    .slice(0, 1);
}

/** The fixes for the findings at that place, each proved by re-assembling. */
export function fixesAt(
  inspection: Inspection,
  place: Location,
  shown: readonly Gathered[] = [],
): Fix[] {
  const findings = findingsAt(inspection, place)
    // A wide selection would otherwise bring a menu of dozens, each with a proof to compute.
    .filter((finding, index, all) => index < MAX_FINDINGS || all[index - 1]?.code !== finding.code);
  const forEach = (fixesFor: (finding: Finding) => Fix[]): Fix[] =>
    findings.flatMap((finding) =>
      fixesFor(finding).map((fix) => ({ ...fix, findings: [finding] })),
    );
  return [
    ...forEach((finding) => quickFixesFor(inspection, finding)),
    ...(findings.some(({ code }) => code === 'volatile-in-stable')
      ? moveAll(inspection, place.path)
      : []),
    ...repairAllSkills(inspection, findings),
    ...importsInto(inspection, place.path),
    ...toIgnore(findings, place).map((finding) => ({
      ...ignoreFindings(inspection, sharingCause(inspection, finding, shown)),
      findings: [finding],
    })),
  ];
}

const sameEffect = (fix: Fix): string =>
  JSON.stringify([fix.disabled && fix.title, fix.changes.map(({ path, edits }) => [path, edits])]);

/** Several findings, or a finding and a selection, can lead to the same edit. */
export function distinct(fixes: readonly Fix[]): Fix[] {
  const effects = fixes.map(sameEffect);
  return fixes.filter((_, index) => effects.indexOf(effects[index] as string) === index);
}
