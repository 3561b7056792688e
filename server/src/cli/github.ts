import type { ReportDiagnostic, Severity } from '../core';
import { repositoryPath } from './repository-path';
import { printable } from './terminal';

const COMMANDS: Record<Severity, string> = {
  error: 'error',
  warning: 'warning',
  information: 'notice',
  hint: 'notice',
};

const escapeMessage = (text: string): string => printable(text).replaceAll('%', '%25');

/** A file's name must come out as it went in, so its line ends are encoded and not just shown. */
const escapeProperty = (text: string): string =>
  printable(text.replace(/[%\r\n:,]/g, encodeURIComponent));

/** The runner obeys commands in any line of plain output, so a user's text goes only inside one. */
export const notice = (text: string): string => `::notice::${escapeMessage(text)}`;

/** A workflow command of GitHub Actions, which marks the lines in a pull request. */
export function annotation(diagnostic: ReportDiagnostic, top: string): string {
  const { code, severity, message, path, range } = diagnostic;
  const [line, endLine] = [range.start.line + 1, range.end.line + 1];
  const [col, endColumn] = [range.start.character + 1, range.end.character + 1];
  const file = repositoryPath(top, path);
  const properties = Object.entries({
    title: `Prompt Inspector (${code})`,
    // GitHub takes columns only within one line.
    ...(file && { file, line, endLine, ...(line === endLine && { col, endColumn }) }),
  }).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  // The job's log shows the message alone, so that names the place too.
  const text = `${file ?? path}:${line}:${col}: ${message}`;
  return `::${COMMANDS[severity]} ${properties.join(',')}::${escapeMessage(text)}`;
}
