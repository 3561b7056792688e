import type { GenericSchema } from 'valibot';
import type { CaptureSupport } from './captures/model';
import type { Finding } from './finding';
import type { Excerpt } from './fixes/excerpt';
import type { FileEdit, Fix } from './fixes/fix';
import type { Host } from './host';
import type { Subject } from './inspect';
import type { Assembly, InputFile, Location, SessionKind, Unit, Zone } from './model';

/**
 * How well the evidence points to one harness, best first: `strong` is a config or a folder of its
 * own; `fair` is one file whose name it favours; `weak` is a sign only in the home folder, beside a
 * file here that it would read; `assumed` is no sign at all.
 */
export const STRENGTHS = ['strong', 'fair', 'weak', 'assumed'] as const;

/** A folder that a harness builds a prompt from. */
export interface Workspace {
  readonly folder: string;
  /** Why this harness was chosen for it, such as "found SOUL.md". */
  readonly evidence: string;
  readonly strength: (typeof STRENGTHS)[number];
}

/** A launch option, as `--set`, the project file and the editor's picker know it. */
export interface Option {
  /** Its message says what is expected, as in "true or false". */
  readonly schema: GenericSchema;
  /** One short sentence. */
  readonly description: string;
  /** How the editor asks for it. `json` is any other value, typed as JSON. */
  readonly input: 'text' | 'number' | 'boolean' | 'file' | 'folder' | 'json';
  /** Values to offer beside typing one. */
  readonly suggestions?: readonly unknown[];
}

/** The name of the option, in a harness that has it, for a file that the agent has touched. */
export const ACTIVE_FILE_OPTION = 'activeFile';

/** The name of the option, in a harness that has it, for the folder that it is started in. */
export const WORKING_FOLDER_OPTION = 'cwd';

/** How the harness is started. */
export interface Launch {
  /** The folder that the user opened; workspaces are usually at or below it. */
  readonly root: string;
  /** True when the user named this harness, so that it needs no sign. */
  readonly isChosen: boolean;
  /** True when the working folder is one that we chose to try, and not the user. */
  readonly isExploring?: boolean;
  readonly version?: string;
  /** An earlier guess at the release, used instead of guessing again. */
  readonly guessedVersion?: string;
  readonly agent?: string;
  /** Only this harness's, and already checked against their schemas. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Resolves a path given in that option, from wherever the option was set. */
  resolveOption(name: string, path: string): string;
  /** Its value in the project file; or, if it was set elsewhere, the start of that file. */
  locateOption(name: string): Location & { readonly isInFile: boolean };
}

export interface Release {
  readonly version: string;
  readonly reason: string;
  readonly isGuess: boolean;
}

/** A key that decides whether a cache survives at all. */
export interface CacheSetting {
  readonly name: string;
  readonly value: string;
  /** Set when it works against another. */
  readonly advice?: string;
  readonly location?: Location;
}

/** What a change to the prompt costs, which follows from when the harness reads its files. */
export interface Caching {
  /** A sentence that ends a finding about changing text in the stable zone. */
  readonly cost: string;
  /** True when that is too little, or too hard to avoid, to be worth a warning. */
  readonly isMild: boolean;
  /** What each zone in use means, as sentences. */
  readonly zones: Readonly<Partial<Record<Zone, string>>>;
  /** Its name tells how the provider caches. */
  readonly model?: string;
  /** How long the harness asks the provider to keep the cache. */
  readonly retention?: 'none' | 'short' | 'long';
  readonly settings?: readonly CacheSetting[];
}

/** Where text can change without touching the cached part of the prompt. */
export interface VolatilePlace {
  /** The file whose end is that place: under a boundary line, if one works in files. */
  readonly path: string;
  /** What a user should know before relying on it. */
  readonly caveat?: string;
  /** What else is given up by moving that file's text there, as a clause for the fix's title. */
  priceFor?(file: InputFile): string | undefined;
  /** The option that must first be set to `path`, when the harness does not read it yet. */
  readonly option?: string;
}

/** All that was read for one workspace. */
export interface Discovery {
  readonly release: Release;
  /** Absent in a harness that has no agents. */
  readonly agents?: { readonly active: string; readonly all: readonly string[] };
  readonly config: { readonly path?: string; readonly reason: string };
  /** What else decides the prompt, such as the model. Never a secret. */
  readonly facts?: readonly { readonly label: string; readonly value: string }[];
  readonly findings: readonly Finding[];
  readonly caching: Caching;
  /** Limits that an option can replace, for trying another value. */
  readonly adjustableLimits: readonly {
    label: string;
    option: string;
    value: number;
    unit: Unit;
  }[];
  /** Set when the folder that it is started in decides which files it reads. */
  readonly chain?: {
    readonly workingFolder: string;
    /** A folder that holds one of these has instructions of its own. */
    readonly names: readonly string[];
  };
  readonly volatilePlace?: VolatilePlace;
  /** Where text from that file belongs if the agent is to read it on demand. */
  onDemandFolder?(file: InputFile): string | undefined;
  /** What a path written in an instruction file starts from, if not the workspace's folder. */
  readonly pointerBase?: string;
  /** Pure: it reads nothing more. */
  assemble(session: SessionKind): Assembly;
  /** Without it, a capture is lined up with the known text alone. */
  readonly captures?: CaptureSupport;
  /** Findings that only this harness has, and that depend on the assembly. */
  check?(subject: Subject): Finding[];
  /** Fixes that only this harness has, for a finding or for selected text. Each must be proved. */
  cures?(subject: Subject, finding: Finding): Fix[];
  moves?(subject: Subject, excerpt: Excerpt): Fix[];
}

/** An edit that the harness's own upgrade step makes to a workspace. */
export interface Migration {
  /** Completes "Once …". */
  readonly step: string;
  readonly change: FileEdit;
  /** The file whose whole text that edit takes over. */
  readonly retired: string;
}

export interface Harness {
  readonly id: string;
  readonly name: string;
  /** Those that are mirrored, newest first. */
  readonly releases: readonly string[];
  /** Shown beside the name when it was not compared with the real program's requests. */
  readonly reservation?: string;
  readonly versionPattern: RegExp;
  /** Always with `main`. */
  readonly sessions: readonly SessionKind[];
  readonly options: Readonly<Record<string, Option>>;
  /** For a coding agent: names that show its use in a repository, in whichever folder they are. */
  readonly signs?: readonly string[];
  /** Whether a file of this name suggests that its folder is a workspace. */
  isInstructionFile(name: string): boolean;
  /** The chosen agent's workspace comes first, else the default agent's. */
  findWorkspaces(host: Host, launch: Launch): Workspace[];
  discover(host: Host, workspace: Workspace, launch: Launch): Discovery;
  /** What is still to be done to these files for the subject's release. */
  migrationOf?(subject: Subject): Migration | undefined;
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
