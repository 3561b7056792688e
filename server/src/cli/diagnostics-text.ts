import path from 'node:path';
import { countOf, type Host, type ReportDiagnostic, type Severity } from '../core';
import { sourceLines } from './source-line';
import { printable, styled, type Style } from './terminal';

const STYLES: Record<Severity, Style> = {
  error: 'red',
  warning: 'yellow',
  information: 'blue',
  hint: 'dim',
};

/** From the working folder when it lies below, so that a terminal can link it. */
export function shortPath(file: string): string {
  const relative = path.relative('.', file);
  return printable(relative.split(path.sep)[0] === '..' ? file : relative || '.');
}

function lineOf({
  path: file,
  range: { start },
  severity,
  code,
  message,
}: ReportDiagnostic): string {
  const place = `${shortPath(file)}:${start.line + 1}:${start.character + 1}`;
  return `${styled('bold', place)}: ${styled(STYLES[severity], severity)}: ${printable(message)} ${styled('dim', `[${code}]`)}`;
}

export function summaryOf(diagnostics: readonly ReportDiagnostic[]): string {
  if (diagnostics.length === 0) return styled('green', 'No findings.');
  const count = (...wanted: Severity[]): number =>
    diagnostics.filter(({ severity }) => wanted.includes(severity)).length;
  const notes = count('information', 'hint');
  return `${countOf(count('error'), 'errors')}, ${countOf(count('warning'), 'warnings')}, ${countOf(notes, 'notes')}.`;
}

/** The file with the worst comes first, and each file's are in the order of its lines. */
function byFile(diagnostics: readonly ReportDiagnostic[]): ReportDiagnostic[] {
  const files = new Map(
    [...new Set(diagnostics.map((each) => each.path))].map((file, index) => [file, index]),
  );
  const rankOf = (each: ReportDiagnostic): number => files.get(each.path) ?? 0;
  return diagnostics.toSorted(
    (a, b) => rankOf(a) - rankOf(b) || a.range.start.line - b.range.start.line,
  );
}

export const diagnosticsText = (
  host: Host,
  diagnostics: readonly ReportDiagnostic[],
  ...facts: string[]
): string[] => [
  ...byFile(diagnostics).flatMap((diagnostic) => [
    lineOf(diagnostic),
    ...sourceLines(host, diagnostic, STYLES[diagnostic.severity]),
    '',
  ]),
  ...facts,
  summaryOf(diagnostics),
];
