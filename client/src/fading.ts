import * as vscode from 'vscode';

/** The start of the line after the range's first line with text. */
function endOfFirstLine(range: vscode.Range, document?: vscode.TextDocument): vscode.Position {
  const blank = /^\s*/.exec(document?.getText(range) ?? '')?.[0] ?? '';
  return new vscode.Position(range.start.line + blank.split('\n').length, 0);
}

/**
 * VS Code underlines all of a faded error, and pages of red are hard to read. So the error keeps
 * the first line, and a hint, which only fades, takes the rest.
 */
export function withShortSquiggles(
  uri: vscode.Uri,
  diagnostics: readonly vscode.Diagnostic[],
): vscode.Diagnostic[] {
  const document = vscode.workspace.textDocuments.find(
    (each) => each.uri.toString() === uri.toString(),
  );
  return diagnostics.flatMap((diagnostic) => {
    const { range, severity, tags, code, source } = diagnostic;
    const isFaded = tags?.includes(vscode.DiagnosticTag.Unnecessary);
    if (!isFaded || severity === vscode.DiagnosticSeverity.Hint) return diagnostic;
    const split = endOfFirstLine(range, document);
    if (!split.isBefore(range.end)) return diagnostic;
    const rest = new vscode.Diagnostic(
      range.with({ start: split }),
      'This text never reaches the model.',
      vscode.DiagnosticSeverity.Hint,
    );
    diagnostic.range = range.with({ end: split });
    return [diagnostic, Object.assign(rest, { tags, code, source })];
  });
}
