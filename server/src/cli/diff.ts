import { compare, parseAgainst, redact, type Comparison } from '../core';
import { Revisions } from '../node/git/revisions';
import { GitError } from '../node/git/run';
import { inspectFirst } from './first-prompt';
import { unifiedDiff } from './diff-patch';
import { patchText, summaryText } from './diff-text';
import { UsageError, type CommonFlags } from './open-folder';
import { printJson, printLines } from './terminal';

type DiffFlags = CommonFlags & { readonly against: string; readonly json?: boolean };

function comparisonFor(folder: string, flags: DiffFlags): Comparison {
  const against = parseAgainst(flags.against);
  const today = inspectFirst(folder, flags);
  const { host, workspace } = today;
  try {
    return compare(today, against, (ref) =>
      new Revisions(host, workspace.folder).revision(ref, host.files),
    );
  } catch (error) {
    throw error instanceof GitError ? new UsageError(error.message) : error;
  }
}

/** A patch is posted for review, where `render` gives the exact text. */
const redacted = ({ label, text }: Comparison['before']) => ({ label, text: redact(text) });

export function run(folder: string, flags: DiffFlags): void {
  const comparison = comparisonFor(folder, flags);
  const patch = unifiedDiff(redacted(comparison.before), redacted(comparison.after));
  if (flags.json) printJson({ schemaVersion: 1, against: flags.against, ...comparison, patch });
  else printLines([...summaryText(comparison), ...(patch ? ['', ...patchText(patch)] : [])]);
}
