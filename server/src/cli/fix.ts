import {
  compose,
  fixAll,
  FolderModel,
  redact,
  textAfter,
  withChanges,
  type Attempt,
  type FileEdit,
  type Fix,
  type FolderSources,
} from '../core';
import { saveChanges, SaveError } from '../node/save';
import { shortPath } from './diagnostics-text';
import { unifiedDiff } from './diff-patch';
import { machineNow } from './open-folder';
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
  /** Set for a dry run, when `fixed` is what would be done. */
  patch?: string;
}

export interface FixFlags {
  readonly unsafeFixes?: boolean;
  readonly dryRun?: boolean;
}

function saveToDisk({ changes }: Fix): string | undefined {
  try {
    saveChanges(changes);
    return undefined;
  } catch (error) {
    if (error instanceof SaveError && error.isReadOnly) return error.message;
    throw error;
  }
}

function patchOf(change: FileEdit): string {
  const { path, source, renamedFrom, isDeleted } = change;
  const before = source ? shortPath(renamedFrom ?? path) : '/dev/null';
  const after = isDeleted ? '/dev/null' : shortPath(path);
  // In another encoding the old text is illegible, and a credential in it would not be recognised.
  if (source?.isUtf8 === false && change.isRecoded)
    return `Binary files ${before} and ${after} differ\n`;
  const texts = [source?.text ?? '', isDeleted ? '' : textAfter(change)].map(redact);
  const hunks = unifiedDiff(
    { label: '', text: texts[0] ?? '' },
    { label: '', text: texts[1] ?? '' },
  );
  if (!hunks && before === after) return '';
  return `--- ${before}\n+++ ${after}\n${hunks.replace(/^.*\n.*\n/, '')}`;
}

/** Each round of fixes is planned on the files as the last one left them: on disk, or in memory. */
export function fixFolder(
  model: FolderModel,
  { unsafeFixes = false, dryRun }: FixFlags,
  historyOf: FolderSources['historyOf'],
): FixReport {
  const report: FixReport = { fixed: [], skipped: [] };
  const known = new Set<string>();
  function record({ finding: { code, path }, fix, whySkipped: reason }: Attempt): void {
    const named = { code, path, title: fix.title };
    // Several findings can have one fix.
    const key = JSON.stringify([named, reason]);
    if (!reason) report.fixed.push({ ...named, files: fix.changes.map((change) => change.path) });
    else if (!known.has(key)) report.skipped.push({ ...named, reason });
    known.add(key);
  }

  let { host } = model;
  let all: FileEdit[] = [];
  const pending: FileEdit[] = [];
  const keep = ({ changes }: Fix): undefined => void pending.push(...changes);
  function reopen(): FolderModel {
    const changes = pending.splice(0);
    all = compose(all, changes);
    const now = (host = dryRun ? withChanges(host, changes) : machineNow());
    return new FolderModel(model.options, { host: () => now, historyOf });
  }

  try {
    const save = dryRun ? keep : saveToDisk;
    for (const attempt of fixAll(model, { allowsUnsafe: unsafeFixes, save, reopen }))
      record(attempt);
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    report.stopped = error.message;
  }
  if (dryRun) report.patch = all.map(patchOf).join('');
  return report;
}

export function fixReportText({ fixed, skipped, patch }: FixReport): string[] {
  const lineOf = ({ path, title, code }: ReportFix, verdict: string, reason = ''): string =>
    `${styled('bold', shortPath(path))}: ${verdict}: ${printable(`${title}. ${reason}`.trim())} ${styled('dim', `[${code}]`)}`;
  const done = patch === undefined ? 'fixed' : 'would be fixed';
  return [
    ...fixed.map((each) => lineOf(each, styled('green', done))),
    ...skipped.map((each) => lineOf(each, styled('yellow', 'skipped'), each.reason)),
    `${fixed.length} ${done}, ${skipped.length} skipped.`,
    '',
  ];
}
