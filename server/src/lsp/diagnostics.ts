import {
  DiagnosticSeverity,
  DiagnosticTag,
  type Connection,
  type Diagnostic,
} from 'vscode-languageserver/node';
import { type Finding, type Host, type Severity } from '../core';
import { manualEntry } from '../node/manual';
import type { OpenDocuments } from './open-documents';
import type { Problems } from './problems';

const SOURCE = 'Prompt Inspector';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

function labelOf(code: string): Pick<Diagnostic, 'code' | 'codeDescription' | 'source'> {
  const entry = manualEntry(code);
  return { code, source: SOURCE, ...(entry && { codeDescription: { href: entry.href } }) };
}

export function toDiagnostic(
  openDocuments: OpenDocuments,
  host: Host,
  finding: Finding,
): Diagnostic {
  const { code, severity, message, faded, related = [] } = finding;
  const relatedInformation = related.map((each) => ({
    location: openDocuments.locate(host, each),
    message: each.message,
  }));
  return {
    range: openDocuments.locate(host, finding).range,
    severity: SEVERITIES[severity],
    ...labelOf(code),
    message,
    ...(faded && { tags: [DiagnosticTag.Unnecessary] }),
    ...(related.length > 0 && { relatedInformation }),
  };
}

/** Hints fade text, and stay out of the list of problems. */
function fadedRanges(
  openDocuments: OpenDocuments,
  host: Host,
  { path, code, faded = [] }: Finding,
  skipped = 0,
): [string, Diagnostic][] {
  if (faded.length <= skipped) return [];
  const [uri, lines] = [openDocuments.uriOf(host, path), openDocuments.linesOf(host, path)];
  return faded.slice(skipped).map((span) => [
    uri,
    {
      range: lines.rangeOf(span),
      severity: DiagnosticSeverity.Hint,
      ...labelOf(code),
      message: 'This text never reaches the model.',
      tags: [DiagnosticTag.Unnecessary],
    },
  ]);
}

function diagnosticsByUri(
  openDocuments: OpenDocuments,
  problems: Problems,
): Map<string, Diagnostic[]> {
  const byUri = new Map<string, Diagnostic[]>();
  const add = ([uri, each]: readonly [string, Diagnostic]): void => {
    if (!byUri.get(uri)?.push(each)) byUri.set(uri, [each]);
  };
  // Two folders of a window may share a config, or lie one inside the other.
  const owners = new Map<string, string>();
  for (const [root, diagnostics] of problems.byFolder) {
    for (const diagnostic of diagnostics) {
      const { code, path, span, affected } = diagnostic;
      const place = `${code} ${span.start} ${path}`;
      if ((owners.get(place) ?? root) !== root) continue;
      owners.set(place, root);
      const [{ host }] = affected;
      add([openDocuments.uriOf(host, path), toDiagnostic(openDocuments, host, diagnostic)]);
      // The diagnostic itself fades the first range.
      diagnostic.occurrences
        .flatMap(({ finding, affected: [reader] }, index) =>
          fadedRanges(openDocuments, reader.host, finding, index === 0 ? 1 : 0),
        )
        .forEach(add);
    }
    for (const { host, ignoredCuts } of problems.ignoring.get(root) ?? []) {
      for (const cut of ignoredCuts) {
        const place = `ignored ${cut.span.start} ${cut.path}`;
        if (!owners.has(place)) fadedRanges(openDocuments, host, cut).forEach(add);
        owners.set(place, root);
      }
    }
  }
  return byUri;
}

/** Publishes what differs from last time, and answers every new version of an open document. */
export function diagnosticsPublisher(
  connection: Connection,
  openDocuments: OpenDocuments,
  problems: Problems,
): (openVersions: ReadonlyMap<string, number>) => void {
  const published = new Map<string, string>();
  return (openVersions) => {
    const byUri = diagnosticsByUri(openDocuments, problems);
    // Old names go first: to the editor, an old and a new spelling of a URI may be one file.
    for (const uri of new Set([...published.keys(), ...byUri.keys(), ...openVersions.keys()])) {
      const params = { uri, version: openVersions.get(uri), diagnostics: byUri.get(uri) ?? [] };
      const summary = JSON.stringify(params);
      if (published.get(uri) !== summary) void connection.sendDiagnostics(params);
      if (byUri.has(uri) || openVersions.has(uri)) published.set(uri, summary);
      else published.delete(uri);
    }
  };
}
