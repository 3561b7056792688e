import { CAPTURE_AUTO } from '../captures/model';
import type { Choices } from '../choices';
import { detectHarnesses } from '../detect';
import { displayPath, isWithin } from '../files/paths';
import { subfoldersHolding } from '../files/project-folders';
import type { FileEdit } from '../fixes/fix';
import { saveChoices } from '../fixes/project-edits';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION, type Option } from '../harness';
import { HARNESSES } from '../harnesses';
import { inspect, type Subject } from '../inspect';
import { SESSION_NAMES, type SessionKind } from '../model';
import { pathInProject } from '../project-file';
import { redact } from '../secrets';
import { abbreviate } from '../text/wording';
import { captureSummary } from './capture';

const LONGEST_VALUE = 60;

export interface OptionChoice extends Omit<Option, 'schema'> {
  readonly name: string;
  /** Its value, for showing. Absent when it is not set. */
  readonly shown?: string;
}

/** All that an editor's pickers offer for one workspace. */
export interface Pickers {
  readonly harnesses: readonly {
    readonly id: string;
    readonly name: string;
    readonly releases: readonly string[];
    /** Set when the opened folder shows a sign of it. */
    readonly evidence?: string;
  }[];
  readonly harness: { readonly id: string; readonly version: string };
  readonly agents: readonly string[];
  readonly sessions: readonly { readonly kind: SessionKind; readonly name: string }[];
  readonly session: SessionKind;
  readonly options: readonly OptionChoice[];
  /** The option that takes the active file, in a harness where that changes the prompt. */
  readonly activeFileOption?: string;
  /** Where it can be started, in a harness whose files depend on that. */
  readonly workingFolders?: {
    readonly option: string;
    readonly isPinned: boolean;
    readonly all: readonly { path: string; title: string; isCurrent: boolean }[];
  };
  readonly capture: {
    /** How the present one was come by. */
    readonly choice: 'found' | 'named' | 'off';
    /** The file that is named. */
    readonly path?: string;
    /** What looking for one gives, or else the step that makes one. */
    readonly found: string;
  };
  readonly limits: Subject['discovery']['adjustableLimits'];
}

function show(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  // An object may be a whole config, keys included.
  if (typeof value === 'object' && !Array.isArray(value)) return '{ … }';
  return abbreviate(
    redact(typeof value === 'string' ? value : JSON.stringify(value)),
    LONGEST_VALUE,
  );
}

function captureChoices(subject: Subject): Pickers['capture'] {
  const { host, request, capture } = subject;
  const choices = { ...request.choices, capture: CAPTURE_AUTO };
  const unaided = inspect(host, { ...request, choices }, subject).capture;
  const found =
    unaided.kind === 'none' ? `There is none. ${unaided.howTo}` : captureSummary(unaided, host.now);
  if (capture.kind === 'used' && capture.isNamed)
    return { choice: 'named', path: capture.path, found };
  return { choice: capture.kind === 'off' ? 'off' : 'found', found };
}

function workingFolderChoices(subject: Subject): Pickers['workingFolders'] {
  const { host, workspace, discovery, choices } = subject;
  if (!discovery.chain) return undefined;
  const { names, workingFolder } = discovery.chain;
  const paths = [
    workspace.folder,
    workingFolder,
    ...subfoldersHolding(host, workspace.folder, names),
  ];
  return {
    option: WORKING_FOLDER_OPTION,
    isPinned: choices.options?.[WORKING_FOLDER_OPTION] !== undefined,
    all: [...new Set(paths)].map((path) => ({
      path,
      title: displayPath(host, host.path.dirname(workspace.folder), path),
      isCurrent: path === workingFolder,
    })),
  };
}

export function pickersOf(subject: Subject, root: string): Pickers {
  const { host, harness, discovery, choices, session } = subject;
  const detected = detectHarnesses(host, { root, choices: {} });
  return {
    harnesses: HARNESSES.map(({ id, name, releases }) => {
      const evidence = detected.find((each) => each.harness.id === id)?.workspaces[0].evidence;
      return { id, name, releases, evidence };
    }),
    harness: { id: harness.id, version: discovery.release.version },
    agents: discovery.agents?.all ?? [],
    sessions: harness.sessions.map((kind) => ({ kind, name: SESSION_NAMES[kind] })),
    session,
    options: Object.entries(harness.options).map(([name, { description, input, suggestions }]) => {
      return { name, description, input, suggestions, shown: show(choices.options?.[name]) };
    }),
    activeFileOption: ACTIVE_FILE_OPTION in harness.options ? ACTIVE_FILE_OPTION : undefined,
    workingFolders: workingFolderChoices(subject),
    capture: captureChoices(subject),
    limits: discovery.adjustableLimits,
  };
}

/** The edit that puts an editor's picks in the project file, with paths that hold on any machine. */
export function savePicks(subject: Subject, picks: Choices): FileEdit | undefined {
  const { host, harness, project } = subject;
  const portable = (path: string): string =>
    host.path.isAbsolute(path) && isWithin(host, host.path.dirname(project.path), path)
      ? pathInProject(host, project, path) || '.'
      : path;
  const options = Object.entries(picks.options ?? {}).map(([name, value]): [string, unknown] => {
    const isPath = ['file', 'folder'].includes(harness.options[name]?.input ?? '');
    return [name, isPath && typeof value === 'string' ? portable(value) : value];
  });
  const entries = Object.entries({
    ...picks,
    capture: picks.capture && portable(picks.capture),
    options: options.length > 0 ? Object.fromEntries(options) : undefined,
  });
  return saveChoices(
    subject,
    Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
  );
}
