import {
  captureAdvice,
  captureSummary,
  captureWarning,
  describeHarness,
  hasPlaceholders,
  newerReleaseNote,
  renderPrompt,
  reportOf,
  type Inspection,
} from '../core';
import { shortPath } from './diagnostics-text';
import { reportText } from './report-text';
import { findWorkspaces, type CommonFlags } from './request';
import { printable, printJson, printLines, printNotes } from './terminal';

/** Says on standard error what was passed over, so that standard output stays exact. */
export function inspectFirst(folder: string, flags: CommonFlags): Inspection {
  const { targets, inspect } = findWorkspaces(folder, flags);
  const [first, ...others] = targets;
  const inspection = inspect(first);
  if (others.length > 0 && flags.agent === undefined) {
    const names = others.map(({ workspace }) => shortPath(workspace.folder)).join(', ');
    console.error(
      `note: This is ${shortPath(first.workspace.folder)}. Other workspaces here: ${names}`,
    );
  }
  const newer = newerReleaseNote(inspection);
  if (newer) printNotes([newer]);
  return inspection;
}

export function inspectCommand(folder: string, flags: CommonFlags & { json?: boolean }): void {
  const inspection = inspectFirst(folder, flags);
  const report = reportOf(inspection);
  const capture = captureSummary(inspection.capture, inspection.host.now);
  if (flags.json) printJson(report);
  else printLines(reportText(report, describeHarness(inspection), capture));
}

export function render(
  folder: string,
  flags: CommonFlags & { zone?: 'stable' | 'volatile' },
): void {
  const inspection = inspectFirst(folder, flags);
  const part = flags.zone ?? 'whole';
  const prompt = renderPrompt(inspection, part);
  // A pipe or a file gets the exact bytes; a terminal gets text that cannot drive it.
  if (process.stdout.isTTY) printLines([prompt.replace(/[^\n\t]+/g, printable)]);
  else process.stdout.write(prompt);

  for (const { code, message } of inspection.findings) {
    if (code === 'invalid-config') console.error(`warning: ${printable(message)}`);
  }
  const warning = captureWarning(inspection.capture);
  if (warning) console.error(`warning: ${printable(warning)}`);
  if (process.stderr.isTTY && hasPlaceholders(inspection.assembly, part)) {
    const note = `note: The lines in brackets stand for ${inspection.harness.name}'s own text.`;
    console.error([note, captureAdvice(inspection.capture)].filter(Boolean).join(' '));
  }
}
