import {
  fixSafely,
  inspect,
  isSamePlace,
  isWithin,
  startFolderOf,
  whyAnotherLoses,
  type Attempt,
  type Fix,
  type Inspection,
} from '../core';
import { saveChanges, SaveError } from '../node/save';
import { shortPath } from './diagnostics-text';
import { machineNow } from './request';
import { printable, styled } from './terminal';

/** A fix as `--format json` gives it. */
interface ReportFix {
  readonly code: string;
  /** Of the finding. */
  readonly path: string;
  readonly title: string;
}

export interface FixReport {
  readonly fixed: (ReportFix & { readonly files: readonly string[] })[];
  readonly skipped: (ReportFix & { readonly reason: string })[];
  /** Why it stopped early. */
  stopped?: string;
}

function save({ changes }: Fix): string | undefined {
  try {
    saveChanges(changes);
    return undefined;
  } catch (error) {
    if (error instanceof SaveError && error.isReadOnly) return error.message;
    throw error;
  }
}

function record(report: FixReport, { finding: { code, path }, fix, whySkipped }: Attempt): void {
  const named = { code, path, title: fix.title };
  // Several prompts can have one finding.
  const isKnown = report.skipped.some(
    (each) => each.path === path && each.title === fix.title && each.reason === whySkipped,
  );
  if (!whySkipped) report.fixed.push({ ...named, files: fix.changes.map((change) => change.path) });
  else if (!isKnown) report.skipped.push({ ...named, reason: whySkipped });
}

const inspectNow = (launch: Inspection): Inspection =>
  inspect(machineNow(), launch.request, launch, undefined, launch.history);

/** Whether it reads a changed file, or is started where a new one could count. */
const mayBeAffected = (launch: Inspection, { changes }: Fix): boolean =>
  changes.some(
    ({ path }) =>
      isWithin(launch.host, launch.host.path.dirname(path), startFolderOf(launch)) ||
      launch.assembly.files.some((file) => isSamePlace(launch.host, file.path, path)),
  );

function whyOthersLose(others: readonly Inspection[], fix: Fix): string | undefined {
  for (const other of others.filter((each) => mayBeAffected(each, fix))) {
    const reason = whyAnotherLoses(inspectNow(other), fix);
    if (reason) return reason;
  }
  return undefined;
}

/** Each fix is planned on the disk as it then is, and saved before the next. */
export function fixAll(launches: readonly Inspection[]): FixReport {
  const report: FixReport = { fixed: [], skipped: [] };
  try {
    for (const launch of launches.filter(({ findings }) => findings.length > 0)) {
      const others = launches.filter((each) => each !== launch);
      const attempts = fixSafely(
        () => inspectNow(launch),
        (fix) => whyOthersLose(others, fix) ?? save(fix),
      );
      for (const attempt of attempts) record(report, attempt);
    }
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    report.stopped = error.message;
  }
  return report;
}

export function fixReportText({ fixed, skipped }: FixReport): string[] {
  const lineOf = ({ path, title, code }: ReportFix, verdict: string, reason = ''): string =>
    `${styled('bold', shortPath(path))}: ${verdict}: ${printable(`${title}. ${reason}`.trim())} ${styled('dim', `[${code}]`)}`;
  return [
    ...fixed.map((each) => lineOf(each, styled('green', 'fixed'))),
    ...skipped.map((each) => lineOf(each, styled('yellow', 'skipped'), each.reason)),
    `${fixed.length} fixed, ${skipped.length} skipped.`,
    '',
  ];
}
