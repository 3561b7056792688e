import { captureSummary, describeHarness, readersOf, reportOf } from '../core';
import { inspectFirst } from './first-prompt';
import { readersText } from './readers-text';
import { reportText } from './report-text';
import { guestsOf, search, type CommonFlags } from './request';
import { printJson, printLines } from './terminal';

interface InspectFlags extends CommonFlags {
  readonly json?: boolean;
  readonly all?: boolean;
}

function showReaders(folder: string, flags: InspectFlags): void {
  const found = search(folder, flags, true);
  const readers = readersOf(
    [...found.targets, ...guestsOf(found)],
    found.folders,
    (target, startedIn) => found.inspect({ ...target, startedIn }),
  );
  if (flags.json) printJson(readers);
  else printLines(readersText(readers));
}

export function inspectCommand(folder: string, flags: InspectFlags): void {
  if (flags.all) return showReaders(folder, flags);
  const inspection = inspectFirst(folder, flags);
  const report = reportOf(inspection);
  const capture = captureSummary(inspection.capture, inspection.host.now);
  if (flags.json) printJson(report);
  else printLines(reportText(report, describeHarness(inspection), capture));
}
