import {
  chainFoldersAmong,
  isEvident,
  mergeFindings,
  messageAmong,
  reportDiagnostic,
  startFolderOf,
  withHistory,
  type Inspection,
  type ReportDiagnostic,
  type Target,
} from '../core';
import { isInRepository } from '../node/git/moments';
import { FORMATS } from './check-formats';
import { fixAll } from './fix';
import { historyFor } from './history';
import { guestsOf, search, UsageError, type CommonFlags, type Search } from './request';

interface CheckFlags extends CommonFlags {
  readonly format: keyof typeof FORMATS;
  readonly fix?: boolean;
  readonly history: boolean;
}

interface CheckDiagnostic extends ReportDiagnostic {
  /** The ids of the harnesses, and the working folders, that it affects. */
  readonly harnesses: readonly string[];
  readonly folders: readonly string[];
}

/** A choice of harness or agent narrows it to that one. */
function targetsToCheck(found: Search, { agent }: CheckFlags): readonly Target[] {
  const [first] = found.targets;
  if (agent !== undefined) {
    if (found.inspect(first).discovery.agents) return [first];
    throw new UsageError(
      `${first.harness.name} has no agents. To choose a harness, use --harness.`,
    );
  }
  if (!first.rivals?.length) return found.targets;
  return [...found.targets, ...guestsOf(found).filter(({ workspace }) => isEvident(workspace))];
}

/** Every prompt that the folder gives, with its history, so that the findings are the editor's. */
async function inspectLaunches(folder: string, flags: CheckFlags): Promise<Inspection[]> {
  const found = search(folder, flags, true);
  const inspections: Inspection[] = [];
  for (const target of targetsToCheck(found, flags)) {
    const today = found.inspect(target);
    const history = flags.history && isInRepository(today) ? await historyFor(today) : undefined;
    inspections.push(history ? withHistory(today, history) : today);
    for (const startedIn of chainFoldersAmong(today, found.folders)) {
      inspections.push(found.inspect({ ...target, startedIn }, history));
    }
  }
  return inspections;
}

function diagnosticsOf(
  inspections: readonly Inspection[],
  isForScripts: boolean,
): CheckDiagnostic[] {
  return mergeFindings(inspections).map((merged) => {
    const { finding, affected } = merged;
    return {
      ...reportDiagnostic(affected[0].host, finding),
      message: isForScripts ? finding.message : messageAmong(inspections, merged),
      harnesses: [...new Set(affected.map(({ harness }) => harness.id))],
      folders: [...new Set(affected.map(startFolderOf))],
    };
  });
}

export async function check(folder: string, flags: CheckFlags): Promise<void> {
  const first = await inspectLaunches(folder, flags);
  const fixes = flags.fix ? fixAll(first) : undefined;
  const inspections = fixes ? await inspectLaunches(folder, flags) : first;
  const diagnostics = diagnosticsOf(inspections, flags.format === 'json');
  FORMATS[flags.format]({ folder, inspections, diagnostics, fixes });
  if (fixes?.stopped) throw new UsageError(fixes.stopped);
  const isFailure = diagnostics.some(
    ({ severity }) => severity === 'error' || severity === 'warning',
  );
  process.exitCode = isFailure ? 1 : 0;
}
