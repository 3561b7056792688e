import * as vscode from 'vscode';

/**
 * VS Code underlines all of a faded error, and pages of red are hard to read. So the error keeps
 * the first line, and a hint, which only fades, takes the rest.
 */
export function withShortSquiggles(diagnostic: vscode.Diagnostic): vscode.Diagnostic[] {
  const { range, severity, tags, code, source } = diagnostic;
  const isFaded = tags?.includes(vscode.DiagnosticTag.Unnecessary);
  if (!isFaded || severity === vscode.DiagnosticSeverity.Hint || range.isSingleLine) {
    return [diagnostic];
  }
  const secondLine = new vscode.Position(range.start.line + 1, 0);
  const rest = new vscode.Diagnostic(
    range.with({ start: secondLine }),
    'This text never reaches the model.',
    vscode.DiagnosticSeverity.Hint,
  );
  diagnostic.range = range.with({ end: secondLine });
  return [diagnostic, Object.assign(rest, { tags, code, source })];
}
