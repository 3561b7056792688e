import { CAPTURE_AUTO } from '../model/capture';
import type { FolderModel } from '../engine/folder-model';
import type { FolderTree } from '../engine/folder-tree';
import { isPinned, workingFoldersOf } from '../engine/readers';
import { displayPath } from '../base/files/paths';
import { ACTIVE_FILE_OPTION, WORKING_FOLDER_OPTION, type Option } from '../contract/launch';
import { HARNESSES } from '../harnesses';
import { inspect } from '../engine/inspect';
import { withRealPrompt, type ShownPrompt } from '../engine/real-prompt';
import type { ResolvedPrompt } from '../contract/harness';
import { SESSION_NAMES, type SessionKind } from '../model/assembly';
import { redact } from '../base/syntax/secrets';
import { abbreviate } from '../base/syntax/abbreviate';
import { captureSummary } from './capture';
import { limitsOf, type Dial } from './limits';

const MAX_VALUE_LENGTH = 60;

export interface OptionChoice extends Omit<Option, 'schema'> {
  readonly name: string;
  /** Its value, for showing. Absent when it is not set. */
  readonly shown?: string;
  /** The same in full, for editing. Absent too when it holds a credential. */
  readonly written?: string;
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
  readonly limits: readonly Dial[];
}

function show(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  // An object may be a whole config, keys included.
  if (typeof value === 'object' && !Array.isArray(value)) return '{ … }';
  return abbreviate(typeof value === 'string' ? value : JSON.stringify(value), MAX_VALUE_LENGTH);
}

function written(value: unknown): string | undefined {
  const text = typeof value === 'string' || value === undefined ? value : JSON.stringify(value);
  return text !== undefined && redact(text) === text ? text : undefined;
}

function captureChoices(prompt: ShownPrompt): Pickers['capture'] {
  const { host, inspectOptions, reader, harness, capture } = prompt;
  const userConfig = { ...inspectOptions.userConfig, harness: harness.id, capture: CAPTURE_AUTO };
  const unaided = withRealPrompt(
    inspect(host, { ...inspectOptions, userConfig }, reader),
    prompt.logs,
  ).capture;
  const found =
    unaided.kind === 'none' ? `There is none. ${unaided.howTo}` : captureSummary(unaided, host.now);
  if (capture.kind === 'used' && capture.isNamed)
    return { choice: 'named', path: capture.path, found };
  return { choice: capture.kind === 'off' ? 'off' : 'found', found };
}

function workingFolderChoices(prompt: ResolvedPrompt, tree: FolderTree): Pickers['workingFolders'] {
  const { host, workspace, discovery } = prompt;
  if (!discovery.chain) return undefined;
  const { workingFolder } = discovery.chain;
  const paths = [workspace.folder, workingFolder, ...workingFoldersOf(prompt, tree)];
  return {
    option: WORKING_FOLDER_OPTION,
    isPinned: isPinned(prompt),
    all: [...new Set(paths)].map((path) => ({
      path,
      title: displayPath(host, host.path.dirname(workspace.folder), path),
      isCurrent: path === workingFolder,
    })),
  };
}

export function pickersOf(prompt: ShownPrompt, { topReaders, tree }: FolderModel): Pickers {
  const { harness, discovery, userConfig, session } = prompt;
  const readers = [...topReaders.checked, ...topReaders.unused()];
  return {
    harnesses: HARNESSES.map(({ id, name, releases }) => {
      const workspace = readers.find((each) => each.harness.id === id)?.workspace;
      const evidence = workspace?.confidence === 'assumed' ? undefined : workspace?.evidence;
      return { id, name, releases, evidence };
    }),
    harness: { id: harness.id, version: discovery.release.version },
    agents: discovery.agents?.all ?? [],
    sessions: harness.sessions.map((kind) => ({ kind, name: SESSION_NAMES[kind] })),
    session,
    options: Object.entries(harness.options).map(([name, { description, input, suggestions }]) => {
      const value = userConfig.options?.[name];
      return { name, description, input, suggestions, shown: show(value), written: written(value) };
    }),
    activeFileOption: ACTIVE_FILE_OPTION in harness.options ? ACTIVE_FILE_OPTION : undefined,
    workingFolders: workingFolderChoices(prompt, tree),
    capture: captureChoices(prompt),
    limits: limitsOf(prompt),
  };
}

/** Why the harness would refuse that value for the option, or for `capture`, as a sentence. */
export function whyOptionIsRefused(
  { host, inspectOptions, reader, harness }: ResolvedPrompt,
  name: string,
  value: unknown,
): string | undefined {
  const userConfig =
    name === 'capture'
      ? { harness: harness.id, capture: String(value) }
      : { options: { [harness.id]: { [name]: value } } };
  const { rejections } = inspect(
    host,
    { ...inspectOptions, userConfig },
    { ...reader, startedIn: undefined },
  );
  return rejections.find(({ origin }) => origin === 'flags')?.message;
}
