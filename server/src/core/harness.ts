import type { GenericSchema } from 'valibot';
import type { Finding } from './finding';
import type { Host } from './host';
import type { Assembly, SessionKind } from './model';

/** A folder that a harness builds a prompt from. */
export interface Workspace {
  readonly folder: string;
  /** Why this harness was chosen for it. */
  readonly evidence: string;
  /** True when nothing points to this harness in particular. */
  readonly isAssumed: boolean;
}

/** How the harness is started. */
export interface Launch {
  /** The folder that the user opened; workspaces are usually at or below it. */
  readonly root: string;
  readonly version?: string;
  /** An earlier guess at the release, used instead of guessing again. */
  readonly guessedVersion?: string;
  readonly agent?: string;
  /** Already checked against `Harness.options`. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Resolves a path given in that option, from wherever the option was set. */
  resolveOption(name: string, path: string): string;
}

export interface Release {
  readonly version: string;
  readonly reason: string;
  readonly isGuess: boolean;
}

/** Where text can change without touching the cached part of the prompt. */
export interface VolatilePlace {
  /** The file whose end, under a boundary line, is that place. */
  readonly path: string;
  /** What a user should know before relying on it. */
  readonly caveat: string;
}

/** All that was read for one workspace. */
export interface Discovery {
  readonly release: Release;
  readonly agent: string;
  /** Every agent that the config defines. */
  readonly agents: readonly string[];
  readonly config: { readonly path?: string; readonly reason: string };
  readonly findings: readonly Finding[];
  /** Limits that an option can replace, for trying another value. */
  readonly adjustableLimits: readonly { label: string; option: string; value: number }[];
  readonly volatilePlace?: VolatilePlace;
  /** Where files that the agent reads on demand belong. */
  readonly onDemandFolder?: string;
  /** Pure: it reads nothing more. */
  assemble(session: SessionKind): Assembly;
}

export interface Harness {
  readonly id: string;
  readonly name: string;
  /** Those compared with the real program, newest first. */
  readonly releases: readonly string[];
  readonly versionPattern: RegExp;
  readonly sessions: readonly SessionKind[];
  /** Launch options by name. Each schema's message says what is expected. */
  readonly options: Readonly<Record<string, GenericSchema>>;
  /** Whether a file of this name suggests that its folder is a workspace. */
  isInstructionFile(name: string): boolean;
  /** The chosen agent's workspace comes first, else the default agent's. */
  findWorkspaces(host: Host, launch: Launch): Workspace[];
  discover(host: Host, workspace: Workspace, launch: Launch): Discovery;
}

/** A choice that cannot be honoured, such as an agent that does not exist. */
export class ChoiceError extends Error {
  constructor(
    /** The keys that lead to the choice, as the project file spells them. */
    readonly keys: readonly string[],
    message: string,
  ) {
    super(message);
  }
}
