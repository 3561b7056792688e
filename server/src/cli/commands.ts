import {
  describeHarness,
  hasPlaceholders,
  renderPrompt,
  reportDiagnostic,
  reportOf,
  type Inspection,
  type ReportDiagnostic,
} from '../core';
import { diagnosticsText, shortPath } from './diagnostics-text';
import { fixAll, fixReportText } from './fix';
import { reportText } from './report-text';
import { findWorkspaces, UsageError, type CommonFlags, type Found } from './request';
import { printable, printJson, printLines } from './terminal';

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
  return inspection;
}

export function inspectCommand(folder: string, flags: CommonFlags & { json?: boolean }): void {
  const inspection = inspectFirst(folder, flags);
  const report = reportOf(inspection);
  if (flags.json) printJson(report);
  else printLines(reportText(report, describeHarness(inspection)));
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
  if (process.stderr.isTTY && hasPlaceholders(inspection.assembly, part)) {
    console.error(`note: The lines in brackets stand for ${inspection.harness.name}'s own text.`);
  }
}

export function check(
  folder: string,
  flags: CommonFlags & { format: 'text' | 'json'; fix?: boolean },
): void {
  const chosen = ({ targets }: Found) =>
    flags.agent === undefined ? targets : targets.slice(0, 1);
  const fixes = flags.fix
    ? fixAll(folder, flags, chosen(findWorkspaces(folder, flags)))
    : undefined;
  const workspaces = findWorkspaces(folder, flags);
  const found = chosen(workspaces)
    .map(workspaces.inspect)
    .flatMap(({ host, findings }) => findings.map((finding) => reportDiagnostic(host, finding)));
  // Workspaces that share a config find the same faults in it.
  const diagnostics: ReportDiagnostic[] = [
    ...new Map(found.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic])).values(),
  ];
  if (flags.format === 'json') printJson({ schemaVersion: 1, diagnostics, ...fixes });
  else printLines([...(fixes ? fixReportText(fixes) : []), ...diagnosticsText(diagnostics)]);
  if (fixes?.stopped) throw new UsageError(fixes.stopped);
  const isFailure = diagnostics.some(
    ({ severity }) => severity === 'error' || severity === 'warning',
  );
  process.exitCode = isFailure ? 1 : 0;
}
