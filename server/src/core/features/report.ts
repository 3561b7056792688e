import { readIfPossible } from '../files/read-text';
import type { Code, Finding, Severity } from '../finding';
import type { Host } from '../host';
import { lostSpans } from '../input-file';
import type { Inspection, Subject } from '../inspect';
import type { Budget, FileSection, FileStatus, InputFile, SessionKind, Zone } from '../model';
import { fingerprintOf, runsOf, unsentFiles, type Run } from '../prompt';
import { Lines, linesOf, type Range } from '../text/lines';
import { clipTo, type Span } from '../text/spans';
import { textOf } from '../text/traced';
import { sum, tokensOf } from '../tokens';
import { extentIn, whyNotSent } from './sizes';

/** Scripts read these shapes: add to them, and never change or remove a field. */
export interface ReportSection {
  readonly title: string;
  readonly path: string | null;
  readonly zone: Zone | null;
  readonly status: FileStatus | 'builtin';
  readonly text: string | null;
  readonly tokens: number;
  readonly lost: readonly Span[];
  readonly isEstimate: boolean;
  readonly budget?: ReportBudget;
  /** Why the file's text is not sent. */
  readonly reason?: string;
  /** Of a catalogue: one for each file that it lists. */
  readonly entries?: readonly ReportSection[];
}

export interface ReportBudget {
  readonly used: number;
  readonly limit: number;
  readonly unit: string;
  readonly source: string;
}

export interface ReportDiagnostic {
  readonly code: Code;
  readonly severity: Severity;
  readonly message: string;
  readonly path: string;
  readonly range: Range;
}

export interface Report {
  readonly schemaVersion: 1;
  readonly harness: { readonly id: string; readonly version: string; readonly reason: string };
  readonly workspace: string;
  readonly config: { readonly path: string | null; readonly reason: string };
  readonly agent: string;
  readonly session: SessionKind;
  readonly tokenizer: string;
  readonly caveats: readonly string[];
  readonly sections: readonly ReportSection[];
  readonly budgets: readonly (ReportBudget & { name: string; isEstimate: boolean })[];
  readonly diagnostics: readonly ReportDiagnostic[];
  readonly totals: {
    readonly stableTokens: number;
    readonly volatileTokens: number;
    /** Estimated, and outside the other totals. */
    readonly toolSchemaTokens: number;
    readonly fingerprint: string;
  };
}

export function reportDiagnostic(host: Host, finding: Finding): ReportDiagnostic {
  const { code, severity, message, path, span } = finding;
  const source = readIfPossible(host, path);
  const range = (source ? linesOf(source) : new Lines('')).rangeOf(span);
  return { code, severity, message, path, range };
}

const reportBudget = ({ used, limit: { value, unit, source } }: Budget): ReportBudget => ({
  used,
  limit: value,
  unit,
  source,
});

function fileSection(subject: Subject, file: InputFile, section?: FileSection): ReportSection {
  const lost = lostSpans(file);
  return {
    title: file.title,
    path: file.path,
    zone: section?.zone ?? null,
    status: file.status,
    text: section ? textOf(section.body) : null,
    tokens: section ? tokensOf(subject).of(section) : 0,
    lost: section ? clipTo(lost, extentIn(subject, file, section.zone)) : lost,
    isEstimate: false,
    budget: file.budget && reportBudget(file.budget),
    reason: whyNotSent(file),
  };
}

function sectionsOf(subject: Subject): ReportSection[] {
  const { assembly } = subject;
  const files = new Map(assembly.files.map((file) => [file.path, file]));
  const ofRun = (run: Run, zone: Zone): ReportSection[] => {
    const builtin = { path: null, zone, status: 'builtin', lost: [] } as const;
    if (run.kind === 'builtin') {
      return run.sections.map(({ title, estimatedTokens: tokens }) => {
        return { title, ...builtin, text: null, tokens, isEstimate: true };
      });
    }
    const entries = run.sections.map((section) =>
      fileSection(subject, files.get(section.path) as InputFile, section),
    );
    const title = run.sections[0]?.catalogue;
    if (title === undefined) return entries;
    const text = entries.map((entry) => entry.text).join(assembly.separator);
    const tokens = sum(entries.map((entry) => entry.tokens));
    return [{ title, ...builtin, text, tokens, isEstimate: false, entries }];
  };
  const sent = (['stable', 'volatile'] as const).flatMap((zone) =>
    runsOf(assembly, zone).flatMap((run) => ofRun(run, zone)),
  );
  return [...sent, ...unsentFiles(assembly).map((file) => fileSection(subject, file))];
}

export function reportOf(inspection: Inspection): Report {
  const { host, harness, workspace, discovery, assembly } = inspection;
  const { release, config } = discovery;
  const tokens = tokensOf(inspection);
  return {
    schemaVersion: 1,
    harness: {
      id: harness.id,
      version: release.version,
      reason: `${workspace.evidence}; release: ${release.reason}`,
    },
    workspace: workspace.folder,
    config: { path: config.path ?? null, reason: config.reason },
    agent: discovery.agent,
    session: inspection.session,
    tokenizer: tokens.tokenizer,
    caveats: assembly.caveats,
    sections: sectionsOf(inspection),
    budgets: assembly.pools.map((pool) => ({
      name: pool.name,
      ...reportBudget(pool),
      isEstimate: pool.isEstimate,
    })),
    diagnostics: inspection.findings.map((finding) => reportDiagnostic(host, finding)),
    totals: {
      stableTokens: tokens.stable,
      volatileTokens: tokens.volatile,
      toolSchemaTokens: assembly.estimatedToolTokens,
      fingerprint: fingerprintOf(inspection),
    },
  };
}
