import type { Choices } from '../choices';
import { detectHarnesses } from '../detect';
import { isWithin } from '../files/paths';
import type { FileEdit } from '../fixes/fix';
import { saveChoices } from '../fixes/project-edits';
import { ACTIVE_FILE_OPTION, type Option } from '../harness';
import { HARNESSES } from '../harnesses';
import type { Subject } from '../inspect';
import { SESSION_NAMES, type SessionKind } from '../model';
import { pathInProject } from '../project-file';
import { redact } from '../secrets';
import { abbreviate } from '../text/wording';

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
    limits: discovery.adjustableLimits,
  };
}

/** The edit that puts an editor's picks in the project file, with paths that hold on any machine. */
export function savePicks(subject: Subject, picks: Choices): FileEdit | undefined {
  const { host, harness, project } = subject;
  const portable = ([name, value]: [string, unknown]): [string, unknown] => {
    const isPath = ['file', 'folder'].includes(harness.options[name]?.input ?? '');
    const isInside =
      isPath &&
      typeof value === 'string' &&
      host.path.isAbsolute(value) &&
      isWithin(host, host.path.dirname(project.path), value);
    return [name, isInside ? pathInProject(host, project, value) || '.' : value];
  };
  const options = Object.entries(picks.options ?? {}).map(portable);
  const entries = Object.entries({
    ...picks,
    options: options.length > 0 ? Object.fromEntries(options) : undefined,
  });
  return saveChoices(
    subject,
    Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
  );
}
