import {
  checkedReaders,
  diagnosticsOf,
  diagnosticsSince,
  reportDiagnostic,
  startFolderOf,
  type PromptDiagnostic,
} from '../core';
import { FORMATS, type CheckDiagnostic } from './check-formats';
import { fixFolder, type FixFlags } from './fix';
import { Histories } from './history';
import { noteSearchBound, openFolder, UsageError, type CommonFlags } from './open-folder';

interface CheckFlags extends CommonFlags, FixFlags {
  readonly format: keyof typeof FORMATS;
  readonly fix?: boolean;
  readonly since?: string;
  readonly history: boolean;
}

async function open(folder: string, flags: CheckFlags) {
  const histories = new Histories();
  const { model, first } = openFolder(folder, flags, histories.of);
  if (flags.agent !== undefined && !model.inspect(first).discovery.agents) {
    throw new UsageError(
      `${first.harness.name} has no agents${first.harness.defaultSubagent ? ' in this kind of session' : ''}. To choose a harness, use --harness.`,
    );
  }
  // Only today's side would have a history, and all that rests on it would look new.
  if (flags.history && flags.since === undefined) await histories.read(model);
  return { model, historyOf: histories.of };
}

function reportOf(diagnostic: PromptDiagnostic): CheckDiagnostic {
  const { affected, occurrences } = diagnostic;
  return {
    ...reportDiagnostic(affected[0].host, diagnostic),
    harnesses: [...new Set(affected.map(({ harness }) => harness.id))],
    folders: [...new Set(affected.map(startFolderOf))],
    files: [...new Set(occurrences.map(({ finding }) => (finding.cause?.item ?? diagnostic).path))],
  };
}

export async function run(folder: string, flags: CheckFlags): Promise<void> {
  const isFixing = flags.fix ?? flags.dryRun;
  if (flags.unsafeFixes && !isFixing) {
    throw new UsageError('--unsafe-fixes needs --fix, or --dry-run to see what it would do.');
  }
  if (isFixing && flags.since !== undefined) {
    throw new UsageError('--since cannot be used with --fix, which fixes old findings too.');
  }
  const before = await open(folder, flags);
  const fixes = isFixing ? fixFolder(before.model, flags, before.historyOf) : undefined;
  const hasWritten = fixes && !flags.dryRun && (fixes.fixed.length > 0 || fixes.stopped);
  const { model } = hasWritten ? await open(folder, flags) : before;
  const inspections = model.readers.map((reader) => model.inspect(reader));
  noteSearchBound(model);
  const ref = flags.since;
  const since =
    ref === undefined ? undefined : (await import('./since')).baselineAt(ref, model, inspections);
  const found = since
    ? diagnosticsSince(since.inspections, inspections, since.renames)
    : diagnosticsOf(inspections);
  const diagnostics = found.map(reportOf);
  const checked = checkedReaders(inspections);
  FORMATS[flags.format]({
    folder,
    host: model.host,
    inspections,
    checked,
    diagnostics,
    fixes,
    since,
  });
  if (fixes?.stopped) throw new UsageError(fixes.stopped);

  const isFailure = diagnostics.some(
    ({ severity }) => severity === 'error' || severity === 'warning',
  );
  process.exitCode = isFailure ? 1 : 0;
}
