import {
  captureAdvice,
  captureSummary,
  captureWarning,
  describeHarness,
  hasPlaceholders,
  listOf,
  newerReleaseNote,
  readersOf,
  renderPrompt,
  reportOf,
  type Inspection,
  type Target,
} from '../core';
import { shortPath } from './diagnostics-text';
import { readersText } from './readers-text';
import { reportText } from './report-text';
import { findWorkspaces, guestsOf, type CommonFlags } from './request';
import { printable, printJson, printLines, printNotes } from './terminal';

interface InspectFlags extends CommonFlags {
  readonly json?: boolean;
  readonly all?: boolean;
}

const rivalsNote = ({ harness, rivals = [] }: Target): string | undefined =>
  rivals.length > 0
    ? `This is ${harness.name}. For ${listOf(rivals.map(({ name }) => name))}, use --harness or inspect --all.`
    : undefined;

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
  printNotes(
    [rivalsNote(first), newerReleaseNote(inspection)].filter((note) => note !== undefined),
  );
  return inspection;
}

function inspectAll(folder: string, flags: InspectFlags): void {
  const found = findWorkspaces(folder, flags, true);
  const readers = readersOf(
    [...found.targets, ...guestsOf(found)],
    found.folders,
    (target, startedIn) => found.inspect({ ...target, startedIn }),
  );
  if (flags.json) printJson(readers);
  else printLines(readersText(readers));
}

export function inspectCommand(folder: string, flags: InspectFlags): void {
  if (flags.all) return inspectAll(folder, flags);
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
