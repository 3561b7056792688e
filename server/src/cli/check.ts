import { reportDiagnostic, withHistory, type Inspection, type ReportDiagnostic } from '../core';
import { isInRepository } from '../node/git/moments';
import { FORMATS } from './check-formats';
import { fixAll } from './fix';
import { historyFor } from './history';
import { findWorkspaces, UsageError, type CommonFlags } from './request';

interface CheckFlags extends CommonFlags {
  readonly format: keyof typeof FORMATS;
  readonly fix?: boolean;
  readonly history: boolean;
}

/** With their history, so that the findings are those of the editor. */
async function inspectAll(folder: string, flags: CheckFlags): Promise<Inspection[]> {
  const { targets, inspect } = findWorkspaces(folder, flags);
  const chosen = flags.agent === undefined ? targets : targets.slice(0, 1);
  const inspections: Inspection[] = [];
  for (const today of chosen.map((target) => inspect(target))) {
    const hasHistory = flags.history && isInRepository(today);
    inspections.push(hasHistory ? withHistory(today, await historyFor(today)) : today);
  }
  return inspections;
}

export async function check(folder: string, flags: CheckFlags): Promise<void> {
  const first = await inspectAll(folder, flags);
  const fixes = flags.fix ? fixAll(folder, flags, first) : undefined;
  const found = (fixes ? await inspectAll(folder, flags) : first).flatMap(({ host, findings }) =>
    findings.map((finding) => reportDiagnostic(host, finding)),
  );
  // Workspaces that share a config find the same faults in it.
  const diagnostics: ReportDiagnostic[] = [
    ...new Map(found.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic])).values(),
  ];
  FORMATS[flags.format]({ folder, inspections: first, diagnostics, fixes });
  if (fixes?.stopped) throw new UsageError(fixes.stopped);
  const isFailure = diagnostics.some(
    ({ severity }) => severity === 'error' || severity === 'warning',
  );
  process.exitCode = isFailure ? 1 : 0;
}
