import { compare, parseAgainst, type Comparison } from '../core';
import { Past } from '../node/git/past';
import { GitError } from '../node/git/run';
import { inspectFirst } from './first-prompt';
import { unifiedDiff } from './diff-patch';
import { patchText, summaryText } from './diff-text';
import { UsageError, type CommonFlags } from './request';
import { printJson, printLines } from './terminal';

type DiffFlags = CommonFlags & { readonly against: string; readonly json?: boolean };

function comparisonFor(folder: string, flags: DiffFlags): Comparison {
  const against = parseAgainst(flags.against);
  const today = inspectFirst(folder, flags);
  const { host, workspace } = today;
  try {
    return compare(today, against, (ref) =>
      new Past(host, workspace.folder).revision(ref, host.files),
    );
  } catch (error) {
    throw error instanceof GitError ? new UsageError(error.message) : error;
  }
}

export function diff(folder: string, flags: DiffFlags): void {
  const comparison = comparisonFor(folder, flags);
  const patch = unifiedDiff(comparison.before, comparison.after);
  if (flags.json) printJson({ schemaVersion: 1, against: flags.against, ...comparison, patch });
  else printLines([...summaryText(comparison), ...(patch ? ['', ...patchText(patch)] : [])]);
}
