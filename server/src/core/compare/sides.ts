import { capturedPrompt } from '../captures';
import { CAPTURE_OFF } from '../captures/model';
import { without } from '../choices';
import { findTargets, type Target } from '../detect';
import { overlay } from '../files/overlay';
import { displayPath, isFolder, isWithin, realPathOf, resolveUserPath } from '../files/paths';
import { readIfPossible } from '../files/read-text';
import type { Harness } from '../harness';
import type { FileReader } from '../host';
import { inspect, type Inspection } from '../inspect';
import { chosenHarness, launchOf, type Request } from '../launch';
import { startFolderOf } from '../merge-findings';
import type { SessionKind } from '../model';
import { listOf } from '../text/wording';
import { chosenFolderOf } from '../working-folder';

/** The machine as it was at one commit. */
export interface Revision {
  readonly name: string;
  readonly files: FileReader;
  /** The real paths of the files read so far that git could not give, so that they are today's. */
  readonly borrowed: ReadonlySet<string>;
  isTracked(path: string): boolean;
}

export interface Side {
  readonly label: string;
  readonly inspection: Inspection;
}

export interface Sides {
  readonly before: Side;
  readonly after: Side;
  /** What was assumed, as sentences. */
  readonly notes: readonly string[];
}

/** A guess that followed the files would make a new file look like an upgrade. */
const again = (today: Inspection, request: Request, host = today.host): Inspection =>
  inspect(host, request, today, today.discovery.release.version);

const withCapture = ({ request }: Inspection, capture: string): Request => ({
  ...request,
  choices: { ...request.choices, capture },
});

/** Real text beside a placeholder would differ on every line, so the sides have both or neither. */
const uncaptured = (side: Inspection): Inspection =>
  side.capture.kind === 'used' ? again(side, withCapture(side, CAPTURE_OFF)) : side;

/** Settings that git never had say how the harness is run, and were not written just now. */
function unrecordedSettings(today: Inspection, revision: Revision): string[] {
  const config = today.discovery.config.path;
  return [today.project.path, ...(config && !revision.isTracked(config) ? [config] : [])].filter(
    (path) => !revision.files.stat(path),
  );
}

/** One that a revision lacks is taken as empty, so that the files above it still count. */
function startFolders(today: Inspection): string[] {
  const { host, harness, request, project } = today;
  const chosen = chosenFolderOf(launchOf(host, harness, request, project));
  return [startFolderOf(today), chosen ?? []].flat().filter((folder) => isFolder(host, folder));
}

export function sinceRevision(today: Inspection, revision: Revision): Sides {
  const { host, workspace } = today;
  const settings = unrecordedSettings(today, revision).flatMap((path) => {
    const source = readIfPossible(host, path);
    return source ? [[path, () => source] as const] : [];
  });
  const files = overlay({ ...host, files: revision.files }, new Map(settings), startFolders(today));
  // A capture records a run and is no input, so both sides use today's.
  const capture = today.capture.kind === 'used' ? today.capture.path : CAPTURE_OFF;
  const stat: FileReader['stat'] = (path) => (path === capture ? host.files : files).stat(path);
  const then = again(today, withCapture(today, capture), { ...host, files: { ...files, stat } });

  const inputs = [...then.assembly.files.map(({ path }) => path), then.discovery.config.path ?? ''];
  const unknown = [
    ...settings.map(([path]) => path),
    ...inputs.filter((path) => path && revision.borrowed.has(realPathOf(host, path))),
  ].map((path) => displayPath(host, workspace.folder, path));
  const note = `Git has no readable copy of ${listOf(unknown, 4)}, so today's is on both sides.`;
  return {
    before: { label: revision.name, inspection: then },
    after: { label: 'now', inspection: today },
    notes: unknown.length > 0 ? [note] : [],
  };
}

export function sinceCapture(today: Inspection, given: string): Sides {
  const { host, request } = today;
  const path = resolveUserPath(host, request.workingFolder ?? request.root, given);
  // With a capture of its own, today's side also shows what the harness has changed since.
  const now = today.capture.kind === 'used' ? today : again(today, withCapture(today, path));
  const { assembly, misfits } = capturedPrompt(now, path);
  return {
    before: { label: 'captured', inspection: { ...now, assembly } },
    after: { label: 'now', inspection: now },
    notes: misfits.map(({ reason }) => `The capture may not be of this prompt: ${reason}.`),
  };
}

const hasOwnCapture = ({ capture }: Inspection): boolean =>
  capture.kind === 'used' && !capture.misfits.some(({ of }) => of === 'session');

export function inSession(today: Inspection, session: SessionKind): Sides {
  const { request } = today;
  const other = again(today, { ...request, choices: { ...request.choices, session } });
  const areCaptured = hasOwnCapture(today) && hasOwnCapture(other);
  const side = (inspection: Inspection): Side => ({
    label: `${inspection.session} session`,
    inspection: areCaptured ? inspection : uncaptured(inspection),
  });
  return { before: side(today), after: side(other), notes: [] };
}

/** That harness's workspace in this folder; if it sees none, the folder itself. */
function targetOf(today: Inspection, harness: Harness): Target {
  const { host, startedIn } = today;
  const { folder } = today.workspace;
  const found = findTargets(host, { root: folder, choices: { harness: harness.id } })
    .map(({ workspace }) => workspace)
    .filter((workspace) => isWithin(host, folder, workspace.folder));
  const workspace = found.find((each) => each.folder === folder) ?? found[0];
  const fallback = { folder, evidence: 'chosen by you', strength: 'strong' } as const;
  // Only a first target follows the choice of agent, which names one of today's harness.
  return { harness, workspace: workspace ?? fallback, isFirst: false, startedIn };
}

export function underHarness(today: Inspection, choice: string): Sides {
  const { host, request } = today;
  const harness = chosenHarness({ harness: choice }) as Harness;
  const session = harness.sessions.includes(today.session) ? today.session : 'main';
  const choices = {
    ...without(request.choices, ['options', 'version']),
    harness: choice,
    session,
    capture: CAPTURE_OFF,
  };
  const target = harness === today.harness ? today : targetOf(today, harness);
  const other = inspect(host, { ...request, choices }, target);

  const side = (inspection: Inspection): Side => ({
    label: `${inspection.harness.name} ${inspection.discovery.release.version}`,
    inspection,
  });
  const { release } = today.discovery;
  const notes = [
    release.isGuess && `${side(today).label} is ${release.reason}.`,
    session !== today.session &&
      `${harness.name} has no ${today.session} session, so its main one is compared.`,
    other.workspace.folder !== today.workspace.folder &&
      `${harness.name}'s workspace is ${other.workspace.folder}.`,
  ].filter((note) => note !== false);
  return { before: side(uncaptured(today)), after: side(other), notes };
}
