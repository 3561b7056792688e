// Folders share their ancestors' files, harnesses share AGENTS.md, and workspaces share a config.
// This makes one diagnostic of each cause, however many readers and files it shows in.
import type { Inspection } from '../analysis/rules';
import { displayPath, realPathOf } from '../base/files/paths';
import { FILE_START } from '../base/text/spans';
import { listOf } from '../base/text/wording';
import type { Discovery, Harness } from '../contract/harness';
import { SESSION_NAMES, type Assembly, type InputFile } from '../model/assembly';
import { SEVERITIES, type Code, type Finding } from '../model/finding';

const MAX_FOLDERS_NAMED = 5;
const MAX_FILES_NAMED = 10;
/** These hold for the text, whichever harness sends it. */
const ABOUT_THE_TEXT: readonly Code[] = ['volatile-in-stable', 'frequently-edited'];
const ABOUT_A_HARNESS: readonly Code[] = [
  'truncated',
  'dropped',
  'near-limit',
  'not-loaded',
  'broken-import',
];

/** As much of an inspection as its diagnostics need. */
export interface ReaderFindings extends Pick<
  Inspection,
  'host' | 'reader' | 'harness' | 'workspace' | 'startedIn' | 'project' | 'findings' | 'ignoredCuts'
> {
  readonly discovery: Pick<Discovery, 'agents' | 'chain'>;
  readonly assembly: Pick<Assembly, 'files'>;
}

const isInstructions = ({ source, role }: InputFile): boolean =>
  !!source && role === 'instructions';

/** Lets go of the rest, which for hundreds of readers is most of a server's memory and its pauses. */
export function findingsOf(inspection: Inspection): ReaderFindings {
  const { host, reader, harness, workspace, startedIn, project, findings, ignoredCuts } =
    inspection;
  const { agents, chain } = inspection.discovery;
  const files = [inspection.assembly.files.find(isInstructions) ?? []].flat();
  return {
    host,
    reader,
    harness,
    workspace,
    startedIn,
    project,
    findings,
    ignoredCuts,
    discovery: { agents, chain },
    assembly: { files },
  };
}

/** One fault in one file, as the first prompt in which it is most severe has it. */
export interface Occurrence {
  finding: Finding;
  /** That prompt comes first. */
  readonly affected: [ReaderFindings, ...ReaderFindings[]];
}

/** What the user is told. Its message says whom it affects. */
export interface PromptDiagnostic extends Finding {
  readonly occurrences: readonly [Occurrence, ...Occurrence[]];
  readonly affected: readonly [ReaderFindings, ...ReaderFindings[]];
}

const rankOf = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);

/** The wording may differ with the figures of a chain, or with what a harness makes of the text. */
function isSame(
  { finding, affected }: Occurrence,
  other: Finding,
  reader: ReaderFindings,
): boolean {
  if (finding.message === other.message) return true;
  const [{ workspace, harness }] = affected;
  if (affected.includes(reader) || workspace.folder !== reader.workspace.folder) {
    return false;
  }
  const isAlike = ABOUT_THE_TEXT.includes(other.code) || harness === reader.harness;
  return (
    isAlike && finding.match === other.match && finding.cause?.item.path === other.cause?.item.path
  );
}

function occurrencesIn(readers: readonly ReaderFindings[]): Occurrence[] {
  const all: Occurrence[] = [];
  const byPlace = new Map<string, Occurrence[]>();
  for (const reader of readers) {
    for (const finding of reader.findings) {
      const { code, span, path, cause } = finding;
      const place = `${code} ${span.start} ${realPathOf(reader.host, path)} ${cause?.item.path}`;
      const here = byPlace.get(place) ?? [];
      const same = here.find((each) => isSame(each, finding, reader));
      if (!same) {
        const occurrence: Occurrence = { finding, affected: [reader] };
        all.push(occurrence);
        byPlace.set(place, [...here, occurrence]);
      } else if (rankOf(finding) < rankOf(same.finding)) {
        same.finding = finding;
        same.affected.unshift(reader);
      } else same.affected.push(reader);
    }
  }
  return all;
}

function byCause(occurrences: readonly Occurrence[]): [Occurrence, ...Occurrence[]][] {
  const groups = new Map<unknown, [Occurrence, ...Occurrence[]]>();
  for (const occurrence of occurrences) {
    const { code, severity, cause } = occurrence.finding;
    const [{ harness, workspace }] = occurrence.affected;
    const key = cause
      ? [code, severity, harness.id, workspace.folder, cause.key].join()
      : occurrence;
    if (!groups.get(key)?.push(occurrence)) groups.set(key, [occurrence]);
  }
  return [...groups.values()];
}

/** "Codex", "Codex started in api and web", "OpenClaw's agent night". */
function describeReaders(
  harness: Harness,
  own: ReaderFindings[],
  all: readonly ReaderFindings[],
): string {
  const [{ host, workspace }] = own as [ReaderFindings];
  const agentsOf = (among: readonly ReaderFindings[]): string[] => [
    ...new Set(
      among.flatMap((each) =>
        each.harness === harness && each.workspace.folder === workspace.folder
          ? (each.discovery.agents?.active ?? [])
          : [],
      ),
    ),
  ];
  const named = agentsOf(own);
  const agents = named.length > 0 && named.length < agentsOf(all).length ? named : [];
  const folders = own.flatMap(({ startedIn }) =>
    startedIn
      ? displayPath(host, workspace.folder, startedIn).replace(/^\.$/, 'the top folder')
      : [],
  );
  const sessions = own.flatMap(({ reader: { session } }) =>
    session ? SESSION_NAMES[session] : [],
  );
  return [
    harness.name,
    agents.length > 0 && `'s ${agents.length > 1 ? 'agents' : 'agent'} ${listOf(agents)}`,
    folders.length === own.length &&
      ` started in ${listOf([...new Set(folders)], MAX_FOLDERS_NAMED)}`,
    sessions.length === own.length && ` in ${listOf([...new Set(sessions)])}`,
  ]
    .filter(Boolean)
    .join('');
}

/** The message, and whom it affects where it does not say so itself. */
function withAffected(
  finding: Finding,
  affected: readonly ReaderFindings[],
  all: readonly ReaderFindings[],
): string {
  const { code, message, path, severity } = finding;
  if (severity === 'hint' || path === affected[0]?.project.path) return message;
  const harnesses = [...new Set(affected.map(({ harness }) => harness))];
  const names = harnesses.map((harness) =>
    describeReaders(
      harness,
      affected.filter((each) => each.harness === harness),
      all,
    ),
  );
  const isForSome = all.some(({ harness }) => !harnesses.includes(harness));
  const isNeeded = (name: string, index: number): boolean =>
    name !== harnesses[index]?.name || isForSome || ABOUT_A_HARNESS.includes(code);
  const isNews = names.some((name, index) => isNeeded(name, index) && !message.includes(name));
  return isNews ? `${message} Affects ${names.join('; ')}.` : message;
}

/** An option that was set by a flag or in the editor has no file to point into. */
function placed(finding: Finding, { host, project, assembly }: ReaderFindings): Finding {
  if (finding.path !== project.path || host.files.stat(project.path)) return finding;
  const file = assembly.files.find(isInstructions);
  const message = `In a launch option: ${finding.message}`;
  return file
    ? { ...finding, path: file.path, span: FILE_START, faded: undefined, message }
    : finding;
}

function together([{ finding }, ...others]: readonly [Occurrence, ...Occurrence[]]): Finding {
  if (!finding.cause || others.length === 0) return finding;
  const items = [finding, ...others.map((each) => each.finding)].flatMap(
    ({ cause }) => cause?.item ?? [],
  );
  const related = items
    .filter(({ path }) => path !== finding.path)
    .map(({ path, span, title }) => ({ path, span, message: `This affects ${title}.` }));
  return {
    ...finding,
    message: finding.cause.describe(
      listOf(
        items.map(({ title }) => title),
        MAX_FILES_NAMED,
      ),
    ),
    related: [
      ...related,
      ...(finding.related ?? []).filter((each) => !items.some(({ path }) => path === each.path)),
    ],
  };
}

/** Errors come first; within a severity, the order is that of the prompts. */
export function diagnosticsOf(readers: readonly ReaderFindings[]): PromptDiagnostic[] {
  return byCause(occurrencesIn(readers))
    .map((occurrences) => {
      const affected = [...new Set(occurrences.flatMap((each) => each.affected))] as [
        ReaderFindings,
      ];
      const finding = together(occurrences);
      const message = withAffected(finding, affected, readers);
      return { occurrences, affected, ...placed({ ...finding, message }, affected[0]) };
    })
    .sort((a, b) => rankOf(a) - rankOf(b));
}
