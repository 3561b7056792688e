import { patchText } from './diff-text';
import {
  agentChanges,
  describeChecked,
  type CheckedReader,
  isDetected,
  newerReleaseNote,
  type Host,
  type Inspection,
  type ReportDiagnostic,
} from '../core';
import { diagnosticsText, summaryOf } from './diagnostics-text';
import { fixReportText, type FixReport } from './fix';
import { annotation, notice } from './github';
import { markdownSummary } from './markdown';
import { repositoryTop } from './repository-path';
import { sarifLog } from './sarif';
import type { Baseline } from './since';
import { printable, printJson, printLines, printNotes } from './terminal';

export interface CheckDiagnostic extends ReportDiagnostic {
  /** The ids of the harnesses, the working folders and the files that it affects. */
  readonly harnesses: readonly string[];
  readonly folders: readonly string[];
  readonly files: readonly string[];
}

export interface CheckResult {
  readonly folder: string;
  readonly host: Host;
  readonly inspections: readonly Inspection[];
  readonly checked: readonly CheckedReader[];
  readonly diagnostics: readonly CheckDiagnostic[];
  readonly fixes?: FixReport;
  /** Set when only what is new since a revision is reported. */
  readonly since?: Baseline;
}

const guessNotes = ({ harness, workspace }: Inspection): string[] =>
  isDetected(workspace)
    ? []
    : [
        `Nothing here says which harness is used, so ${harness.name} is a guess. Name one with --harness or in .prompt-inspector.json, or see inspect --all.`,
      ];

const doubts = ({ inspections, diagnostics }: CheckResult): string[] => [
  ...new Set(inspections.flatMap((inspection) => newerReleaseNote(inspection) ?? [])),
  ...(diagnostics.length > 0 ? inspections.slice(0, 1).flatMap(guessNotes) : []),
];

const scopeOf = ({ checked, since }: CheckResult): string =>
  describeChecked(checked) +
  (since ? printable(` Only what is new since ${since.ref} is reported.`) : '');

const fixLines = ({ fixes }: CheckResult): string[] => (fixes ? fixReportText(fixes) : []);

/** For a format that has no place of its own for either. */
const asides = (result: CheckResult): string[] =>
  [...doubts(result), ...fixLines(result)].filter(Boolean);

/** How `check` prints, by the value of `--format`. */
export const FORMATS = {
  text(result: CheckResult): void {
    printNotes(doubts(result));
    printLines([
      ...(result.fixes?.patch ? [...patchText(result.fixes.patch), ''] : []),
      ...fixLines(result),
      ...diagnosticsText(result.host, result.diagnostics, scopeOf(result)),
    ]);
  },
  json(result: CheckResult): void {
    printNotes(doubts(result));
    printJson({
      schemaVersion: 1,
      checked: result.checked,
      since: result.since?.ref,
      diagnostics: result.diagnostics,
      ...result.fixes,
    });
  },
  sarif(result: CheckResult): void {
    printNotes([...asides(result), scopeOf(result)]);
    printJson(sarifLog(result.diagnostics, repositoryTop(result.folder)));
  },
  github(result: CheckResult): void {
    const top = repositoryTop(result.folder);
    printLines([
      ...asides(result).map(notice),
      ...result.diagnostics.map((diagnostic) => annotation(diagnostic, top)),
      describeChecked(result.checked),
      summaryOf(result.diagnostics),
    ]);
  },
  markdown(result: CheckResult): void {
    printNotes(asides(result));
    const { since, inspections, diagnostics, folder } = result;
    const agents = agentChanges(since?.inspections ?? [], inspections, since?.renames);
    printLines(
      markdownSummary({ agents, diagnostics, ref: since?.ref, top: repositoryTop(folder) }),
    );
  },
};
