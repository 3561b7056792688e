import { isEvident, newerReleaseNote, type Inspection, type ReportDiagnostic } from '../core';
import { diagnosticsText, summaryOf } from './diagnostics-text';
import { fixReportText, type FixReport } from './fix';
import { annotation, notice } from './github';
import { repositoryTop } from './repository-path';
import { sarifLog } from './sarif';
import { printJson, printLines, printNotes } from './terminal';

export interface Outcome {
  readonly folder: string;
  readonly inspections: readonly Inspection[];
  readonly diagnostics: readonly ReportDiagnostic[];
  readonly fixes?: FixReport;
}

const guessNotes = ({ harness, workspace }: Inspection): string[] =>
  isEvident(workspace)
    ? []
    : [
        `Nothing here says which agent is used, so ${harness.name} is a guess. Name one with --harness or in .prompt-inspector.json, or see inspect --all.`,
      ];

const doubts = ({ inspections, diagnostics }: Outcome): string[] => [
  ...new Set(inspections.flatMap((inspection) => newerReleaseNote(inspection) ?? [])),
  ...(diagnostics.length > 0 ? inspections.slice(0, 1).flatMap(guessNotes) : []),
];

const fixLines = ({ fixes }: Outcome): string[] => (fixes ? fixReportText(fixes) : []);

/** For a format that has no place of its own for either. */
const asides = (outcome: Outcome): string[] =>
  [...doubts(outcome), ...fixLines(outcome)].filter(Boolean);

/** How `check` prints, by the value of `--format`. */
export const FORMATS = {
  text(outcome: Outcome): void {
    printNotes(doubts(outcome));
    printLines([...fixLines(outcome), ...diagnosticsText(outcome.diagnostics)]);
  },
  json(outcome: Outcome): void {
    printNotes(doubts(outcome));
    printJson({ schemaVersion: 1, diagnostics: outcome.diagnostics, ...outcome.fixes });
  },
  sarif(outcome: Outcome): void {
    printNotes(asides(outcome));
    printJson(sarifLog(outcome.diagnostics, repositoryTop(outcome.folder)));
  },
  github(outcome: Outcome): void {
    const top = repositoryTop(outcome.folder);
    printLines([
      ...asides(outcome).map(notice),
      ...outcome.diagnostics.map((diagnostic) => annotation(diagnostic, top)),
      summaryOf(outcome.diagnostics),
    ]);
  },
};
