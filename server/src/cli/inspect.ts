import { captureSummary, describeHarness, readerTableOf, reportOf } from '../core';
import { inspectFirst, inspectFirstWithHistory, shown } from './first-prompt';
import { readersText } from './readers-text';
import { reportText } from './report-text';
import { noteSearchBound, openFolder, type CommonFlags } from './open-folder';
import { printJson, printLines } from './terminal';

interface InspectFlags extends CommonFlags {
  readonly json?: boolean;
  readonly all?: boolean;
  readonly history: boolean;
}

function showReaders(folder: string, flags: InspectFlags): void {
  const { model } = openFolder(folder, flags);
  const readers = readerTableOf(model);
  noteSearchBound(model);
  if (flags.json) printJson(readers);
  else printLines(readersText(readers));
}

export async function run(folder: string, flags: InspectFlags): Promise<void> {
  if (flags.all) return showReaders(folder, flags);
  const inspection = shown(
    await (flags.history ? inspectFirstWithHistory : inspectFirst)(folder, flags),
  );
  const report = reportOf(inspection);
  const capture = captureSummary(inspection.capture, inspection.host.now);
  if (flags.json) printJson(report);
  else printLines(reportText(report, inspection.host, describeHarness(inspection), capture));
}
