import {
  DiagnosticSeverity,
  DiagnosticTag,
  type Connection,
  type Diagnostic,
} from 'vscode-languageserver/node';
import { mergeFindings, messageAmong, type Finding, type Host, type Severity } from '../core';
import { manualEntry } from '../node/manual';
import type { Buffers } from './buffers';
import type { Window } from './window';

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

export function toDiagnostic(buffers: Buffers, host: Host, finding: Finding): Diagnostic {
  const { code, severity, message, faded, related = [] } = finding;
  const relatedInformation = related.map((each) => ({
    location: buffers.locate(host, each),
    message: each.message,
  }));
  return {
    range: buffers.locate(host, finding).range,
    severity: SEVERITIES[severity],
    ...labelOf(code),
    message,
    ...(faded && { tags: [DiagnosticTag.Unnecessary] }),
    ...(related.length > 0 && { relatedInformation }),
  };
}

/** Further lost ranges are hints, which fade text and stay out of the list of problems. */
function fadedRanges(
  buffers: Buffers,
  host: Host,
  { path, code, faded = [] }: Finding,
): Diagnostic[] {
  if (faded.length < 2) return [];
  const lines = buffers.linesOf(host, path);
  return faded.slice(1).map((span) => ({
    range: lines.rangeOf(span),
    severity: DiagnosticSeverity.Hint,
    ...labelOf(code),
    message: 'This text never reaches the model.',
    tags: [DiagnosticTag.Unnecessary],
  }));
}

function diagnosticsByUri(window: Window): Map<string, Diagnostic[]> {
  const { buffers } = window;
  const byUri = new Map<string, Diagnostic[]>();
  const inspections = window.launches().map(({ inspection }) => inspection);
  for (const merged of mergeFindings(inspections)) {
    const { finding, affected } = merged;
    const [{ host, startedIn, isGuest }] = affected;
    // One that the active harness has at the top needs no qualification.
    const message = startedIn || isGuest ? messageAmong(inspections, merged) : finding.message;
    const uri = buffers.uriOf(host, finding.path);
    const list = byUri.get(uri) ?? [];
    byUri.set(uri, list);
    list.push(toDiagnostic(buffers, host, { ...finding, message }));
    for (const hint of fadedRanges(buffers, host, finding)) list.push(hint);
  }
  return byUri;
}

/** Publishes what differs from last time, and answers every new version of an open document. */
export function diagnosticsPublisher(
  connection: Connection,
  window: Window,
): (openVersions: ReadonlyMap<string, number>) => void {
  const published = new Map<string, string>();
  return (openVersions) => {
    const byUri = diagnosticsByUri(window);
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
