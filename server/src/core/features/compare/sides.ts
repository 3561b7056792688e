import { capturedPrompt } from '../../analysis/captures';
import { CAPTURE_OFF } from '../../model/capture';
import { without, type InspectOptions, type UserConfig } from '../../config/user-config';
import { UserConfigError } from '../../config/user-config-error';
import { harnessById, noSuchHarness } from '../../engine/choices';
import { workspacesOf } from '../../engine/detect';
import type { Harness, Reader } from '../../contract/harness';
import { overlay } from '../../base/files/overlay';
import {
  displayPath,
  isFolder,
  isWithin,
  realPathOf,
  resolveUserPath,
} from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import type { FileReader } from '../../base/files/host';
import { inspect } from '../../engine/inspect';
import type { Inspection } from '../../analysis/rules';
import { startFolderOf } from '../../engine/readers';
import type { SessionKind } from '../../model/assembly';
import { listOf } from '../../base/text/wording';
import { chosenFolderOf } from '../../toolkit/working-folder';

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

/** What was asked for is the question itself, so no other choice may stand in for it. */
function asAsked(inspection: Inspection): Inspection {
  const rejection = inspection.rejections.find(({ origin }) => origin === 'flags');
  if (rejection) throw new UserConfigError(rejection.keys, rejection.message);
  return inspection;
}

/** A guess that followed the files would make a new file look like an upgrade. */
const again = (today: Inspection, inspectOptions: InspectOptions, host = today.host): Inspection =>
  asAsked(
    inspect(host, inspectOptions, today.reader, { version: today.discovery.release.version }),
  );

/** These choices are for today's harness, whichever a folder shows first. */
const choosing = ({ inspectOptions, harness }: Inspection, choices: UserConfig): InspectOptions => {
  const { userConfig } = inspectOptions;
  const own = [userConfig.harness ?? []].flat().find((each) => each.startsWith(`${harness.id}@`));
  return {
    ...inspectOptions,
    userConfig: { ...userConfig, harness: own ?? harness.id, ...choices },
  };
};

const withCapture = (side: Inspection, capture: string): InspectOptions =>
  choosing(side, { capture });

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
  const { host, launch } = today;
  const chosen = chosenFolderOf(launch);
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
  const { host, inspectOptions } = today;
  const path = resolveUserPath(host, inspectOptions.workingFolder ?? inspectOptions.root, given);
  // With a capture of its own, today's side also shows what the harness has changed since.
  const now = today.capture.kind === 'used' ? today : again(today, withCapture(today, path));
  const { assembly, mismatches } = capturedPrompt(now, path);
  return {
    before: { label: 'captured', inspection: { ...now, assembly } },
    after: { label: 'now', inspection: now },
    notes: mismatches.map(({ reason }) => `The capture may not be of this prompt: ${reason}.`),
  };
}

const hasOwnCapture = ({ capture }: Inspection): boolean =>
  capture.kind === 'used' && !capture.mismatches.some(({ of }) => of === 'session');

export function inSession(today: Inspection, session: SessionKind): Sides {
  const other = again(today, choosing(today, { session }));
  const areCaptured = hasOwnCapture(today) && hasOwnCapture(other);
  const side = (inspection: Inspection): Side => ({
    label: `${inspection.session} session`,
    inspection: areCaptured ? inspection : uncaptured(inspection),
  });
  return { before: side(today), after: side(other), notes: [] };
}

/** That harness's workspace in this folder; if it sees none, the folder itself. */
function readerOf(today: Inspection, harness: Harness): Reader {
  const { host, startedIn } = today;
  const { folder } = today.workspace;
  const asked = { harness, harnesses: today.reader.harnesses, isView: today.reader.isView };
  const found = workspacesOf(host, { root: folder, userConfig: {} }, asked, true).filter(
    (workspace) => isWithin(host, folder, workspace.folder),
  );
  const workspace = found.find((each) => each.folder === folder) ?? found[0];
  const chosen = {
    folder: workspace?.folder ?? folder,
    evidence: 'chosen by you',
    confidence: 'strong',
  } as const;
  // Only a first reader follows the choice of agent, which names one of today's harness.
  return { ...asked, workspace: { ...workspace, ...chosen }, isFirst: false, startedIn };
}

export function underHarness(today: Inspection, choice: string): Sides {
  const { host, inspectOptions } = today;
  const [id] = choice.split('@');
  const harness = harnessById(id);
  if (!harness) throw new UserConfigError(['against'], noSuchHarness(id));
  const session = harness.sessions.includes(today.session) ? today.session : 'main';
  const userConfig = {
    ...without(inspectOptions.userConfig, ['options', 'version']),
    harness: choice,
    session,
    capture: CAPTURE_OFF,
  };
  const reader = harness === today.harness ? today.reader : readerOf(today, harness);
  const other = asAsked(inspect(host, { ...inspectOptions, userConfig }, reader));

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
