import { diagnosticsOf } from '../engine/diagnostics';
import { readIfPossible } from '../base/files/read-text';
import type { Code, Finding, Severity } from '../model/finding';
import type { Host } from '../base/files/host';
import { lostSpans } from '../model/input-file';
import type { ShownPrompt } from '../engine/real-prompt';
import type { Usage } from '../model/capture';
import type { ResolvedPrompt } from '../contract/harness';
import {
  ZONES,
  type Budget,
  type FileSection,
  type FileStatus,
  type InputFile,
  type Section,
  type SessionKind,
  type Zone,
} from '../model/assembly';
import { fingerprintOf, runsOf, withCataloguesGathered, type Run } from '../model/render';
import { fileAt, importsOf, contributionsOf, unsentFiles } from '../model/queries';
import { Lines, linesOf, type Range } from '../base/text/lines';
import { clipTo, type Span } from '../base/text/spans';
import { textOf } from '../base/text/traced';
import { isUnsized, tokensOf } from '../analysis/tokens';
import { contextWindowOf } from '../analysis/models';
import { sum } from '../base/sum';
import { reportCapture, type ReportCapture } from './capture';
import { hasMessages, messageOf } from './landing';
import { extentIn, sentTokensOf, whyNotSent } from './sizes';
import { verdictOf } from './verdict';

/** Scripts read these shapes: add to them, and never change or remove a field. */
export interface ReportSection {
  readonly title: string;
  readonly path: string | null;
  readonly zone: Zone | null;
  /** Where it lands, in a harness that sends more than a system prompt. */
  readonly message?: string;
  readonly status: FileStatus | 'builtin';
  readonly text: string | null;
  readonly tokens: number;
  readonly lost: readonly Span[];
  readonly isEstimate: boolean;
  /** Whether it is the user's text, for one that is sent. */
  readonly isOwn?: boolean;
  /** Then `tokens` is 0, and the totals are too low. */
  readonly isSizeUnknown?: true;
  readonly budget?: ReportBudget;
  /** Its scope, why it loads, its mode and the like. */
  readonly notes?: readonly string[];
  /** The files whose text is inside this one's. */
  readonly imports?: readonly ReportSection[];
  /** Why the file's text is not sent. */
  readonly reason?: string;
  /** True when something later loads it. */
  readonly isDeferred?: boolean;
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
  readonly capture: ReportCapture;
  /** The provider's own count, where a log has it. */
  readonly usage: Usage | null;
  readonly agent: string | null;
  readonly facts: readonly { readonly label: string; readonly value: string }[];
  readonly session: SessionKind;
  readonly tokenizer: string;
  /** False when the model's tokenizer is only estimated, and so is every count. */
  readonly isCountExact: boolean;
  /** Such as "1 file is cut". */
  readonly verdict: string;
  readonly caveats: readonly string[];
  readonly sections: readonly ReportSection[];
  readonly budgets: readonly (ReportBudget & { name: string; isEstimate: boolean })[];
  readonly diagnostics: readonly ReportDiagnostic[];
  readonly totals: {
    readonly stableTokens: number;
    readonly volatileTokens: number;
    readonly unknownTokens: number;
    /** Estimated, and outside the other totals. Null when not known. */
    readonly toolSchemaTokens: number | null;
    /** The model's, in tokens. Null when not known. */
    readonly contextWindow: number | null;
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

function describeFile(file: InputFile): ReportSection {
  const { title, path, status, budget, notes } = file;
  const lost = lostSpans(file);
  const reason = whyNotSent(file);
  const nothing = { zone: null, text: null, tokens: 0, isEstimate: false };
  return {
    title,
    path,
    status,
    ...nothing,
    lost,
    budget: budget && reportBudget(budget),
    reason,
    isDeferred: file.exclusion?.isDeferred,
    notes,
  };
}

/** `above` are the files that lead here, since imports can form a cycle. */
function importsIn(
  prompt: ResolvedPrompt,
  zone: Zone,
  above: readonly string[],
): ReportSection[] | undefined {
  const { assembly } = prompt;
  const files = importsOf(assembly, above.at(-1) ?? '').filter(({ path }) => !above.includes(path));
  const imports = files.map((file) => ({
    ...describeFile(file),
    zone,
    text: contributionsOf(assembly, file.path)
      .map(({ pieces }) => textOf(pieces))
      .join(''),
    tokens: sentTokensOf(prompt, file),
    imports: importsIn(prompt, zone, [...above, file.path]),
  }));
  return imports.length > 0 ? imports : undefined;
}

const messageIn = ({ assembly }: ResolvedPrompt, section: Section): string | undefined =>
  hasMessages(assembly) ? messageOf(section) : undefined;

function fileSection(prompt: ResolvedPrompt, section: FileSection): ReportSection {
  const { path, zone, body } = section;
  const file = fileAt(prompt.assembly, path) as InputFile;
  const described = describeFile(file);
  return {
    ...described,
    zone,
    message: messageIn(prompt, section),
    isOwn: file.role !== 'builtin',
    text: textOf(body),
    tokens: tokensOf(prompt).of(section),
    lost: clipTo(described.lost, extentIn(prompt, file, zone)),
    imports: importsIn(prompt, zone, [path]),
  };
}

function runSections(prompt: ResolvedPrompt, run: Run, zone: Zone): ReportSection[] {
  const { of } = tokensOf(prompt);
  const fileless = { path: null, zone, status: 'builtin', lost: [], isEstimate: false } as const;
  function listed(title: string | undefined, entries: ReportSection[]): ReportSection[] {
    if (title === undefined) return entries;
    const text = entries.map((entry) => entry.text).join('\n');
    return [
      {
        title,
        ...fileless,
        message: entries[0]?.message,
        isOwn: entries[0]?.isOwn,
        text,
        tokens: sum(entries.map(({ tokens }) => tokens)),
        entries,
      },
    ];
  }
  if (run.kind === 'builtin') {
    return run.sections.map((section) => ({
      title: section.title,
      ...fileless,
      message: messageIn(prompt, section),
      text: null,
      tokens: of(section),
      isEstimate: true,
      isSizeUnknown: isUnsized(section) || undefined,
      notes: section.note === undefined ? undefined : [section.note],
    }));
  }
  if (run.kind === 'text') {
    const entries = run.sections
      .filter(({ isMarker }) => !isMarker)
      .map((section): ReportSection => {
        const { title, text, origin } = section;
        return {
          title,
          ...fileless,
          message: messageIn(prompt, section),
          status: origin ? 'whole' : 'builtin',
          isOwn: origin !== undefined,
          text,
          tokens: of(section),
        };
      });
    return listed(run.sections[0]?.catalogue, entries);
  }
  const entries = run.sections.map((section) => fileSection(prompt, section));
  return listed(run.sections[0]?.catalogue, entries);
}

function sectionsOf(prompt: ResolvedPrompt): ReportSection[] {
  const { assembly } = prompt;
  const gathered = withCataloguesGathered(assembly);
  const sent = ZONES.flatMap((zone) =>
    runsOf(gathered, zone).flatMap((run) => runSections(prompt, run, zone)),
  );
  return [...sent, ...unsentFiles(assembly).map(describeFile)];
}

export function reportOf(inspection: ShownPrompt): Report {
  const { host, harness, workspace, discovery, assembly } = inspection;
  const { release, config } = discovery;
  const tokens = tokensOf(inspection);
  return {
    schemaVersion: 1,
    harness: {
      id: harness.id,
      version: release.version,
      reason: [workspace.evidence, harness.reservation, `release: ${release.reason}`]
        .filter(Boolean)
        .join('; '),
    },
    workspace: workspace.folder,
    config: { path: config.path ?? null, reason: config.reason },
    capture: reportCapture(inspection.capture),
    usage: inspection.usage ?? null,
    agent: discovery.agents?.active ?? null,
    facts: discovery.facts ?? [],
    session: inspection.session,
    tokenizer: tokens.tokenizer,
    isCountExact: tokens.isCountExact,
    verdict: verdictOf(inspection).text,
    caveats: assembly.caveats,
    sections: sectionsOf(inspection),
    budgets: assembly.pools.map((pool) => ({
      name: pool.name,
      ...reportBudget(pool),
      isEstimate: pool.isEstimate,
    })),
    diagnostics: diagnosticsOf([inspection]).map((each) => reportDiagnostic(host, each)),
    totals: {
      stableTokens: tokens.stable,
      volatileTokens: tokens.volatile,
      unknownTokens: tokens.unknown,
      toolSchemaTokens: tokens.tools ?? null,
      contextWindow: contextWindowOf(inspection) ?? null,
      fingerprint: fingerprintOf(inspection),
    },
  };
}
