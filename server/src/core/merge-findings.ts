import { displayPath, realPathOf } from './files/paths';
import { SEVERITIES, type Finding } from './finding';
import type { Inspection } from './inspect';
import { listOf } from './text/wording';

const FOLDERS_NAMED = 5;

/** One fault, however many prompts it shows in. */
export interface Merged {
  /** As the first prompt in which it is most severe has it. */
  finding: Finding;
  /** That prompt comes first. */
  readonly affected: [Inspection, ...Inspection[]];
}

export const startFolderOf = ({ discovery, workspace }: Inspection): string =>
  discovery.chain?.workingFolder ?? workspace.folder;

/** The wording may differ with the figures of a chain, or with what a harness makes of flagged text. */
function isSame({ finding, affected }: Merged, other: Finding, inspection: Inspection): boolean {
  if (finding.message === other.message) return true;
  const [{ workspace, harness }] = affected;
  if (affected.includes(inspection) || workspace.folder !== inspection.workspace.folder)
    return false;
  const isAboutText = other.code === 'volatile-in-stable' || other.code === 'frequently-edited';
  return finding.match === other.match && (isAboutText || harness === inspection.harness);
}

/** Folders share their ancestors' files, harnesses share AGENTS.md, and workspaces share a config. */
export function mergeFindings(inspections: readonly Inspection[]): Merged[] {
  const all: Merged[] = [];
  const byPlace = new Map<string, Merged[]>();
  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
  for (const inspection of inspections) {
    for (const finding of inspection.findings) {
      const place = `${finding.code} ${finding.span.start} ${realPathOf(inspection.host, finding.path)}`;
      const here = byPlace.get(place) ?? [];
      const same = here.find((each) => isSame(each, finding, inspection));
      if (!same) {
        const merged: Merged = { finding, affected: [inspection] };
        all.push(merged);
        byPlace.set(place, [...here, merged]);
      } else if (rank(finding) < rank(same.finding)) {
        same.finding = finding;
        same.affected.unshift(inspection);
      } else same.affected.push(inspection);
    }
  }
  return all;
}

/** The message, and whom it affects where `inspections` leave room for doubt. */
export function messageAmong(inspections: readonly Inspection[], merged: Merged): string {
  const { finding, affected } = merged;
  const isPlain = inspections.every(
    (each) => !each.startedIn && each.harness === affected[0].harness,
  );
  if (isPlain || finding.path === affected[0].project.path) return finding.message;
  const isNear = ({ workspace }: Inspection): boolean =>
    affected.some((each) => each.workspace.folder === workspace.folder);
  const launches = [...new Set(affected.map(({ harness }) => harness))].map((harness) => {
    const isOwn = (each: Inspection): boolean => each.harness === harness;
    const [own, all] = [
      [...new Set(affected.filter(isOwn))],
      inspections.filter(isOwn).filter(isNear),
    ];
    if (all.every(({ startedIn }) => !startedIn)) return harness.name;
    if (own.length === all.length) return `${harness.name} wherever it is started`;
    const folders = own.map(({ host, workspace, startedIn }) =>
      startedIn ? displayPath(host, workspace.folder, startedIn) : 'the top folder',
    );
    return `${harness.name} started in ${listOf(folders, FOLDERS_NAMED)}`;
  });
  return `${finding.message} Affects ${launches.join('; ')}.`;
}
