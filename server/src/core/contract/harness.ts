import type { CaptureSupport, CaptureStatus } from '../model/capture';
import type { Finding } from '../model/finding';
import type { Excerpt, FileEdit, Fix } from '../model/fix';
import type { Host } from '../base/files/host';
import type { Assembly, InputFile, SessionKind } from '../model/assembly';
import type { Unit } from '../base/text/measure';
import type { TokenizerName } from '../base/text/tokenizers';
import type { Option, Launch } from './launch';
import type { HookSupport } from './hooks';
import type { Caching, VolatilePlace } from './caching';
import type { UserConfig, InspectOptions, Choice, Rejection } from '../config/user-config';
import type { ProjectFile } from '../config/project-file';

/**
 * How well the evidence points to one harness, best first: `strong` is a config or a folder of its
 * own; `fair` is one file whose name it favours; `weak` is a sign only in the home folder, beside a
 * file here that it would read; `implied` is a file of `Harness.impliedBy` in a code repository;
 * `assumed` is no sign at all.
 */
export const CONFIDENCE_LEVELS = ['strong', 'fair', 'weak', 'implied', 'assumed'] as const;

/** A folder that a harness builds a prompt from. */
export interface Workspace {
  readonly folder: string;
  /** Why this harness was chosen for it, such as "found SOUL.md". */
  readonly evidence: string;
  readonly confidence: (typeof CONFIDENCE_LEVELS)[number];
  /** Set when several agents share the folder, each of which then has an entry. */
  readonly agent?: string;
}

/** Whether the sign is in the project itself. */
export const isDetected = ({ confidence }: Workspace): boolean =>
  confidence === 'strong' || confidence === 'fair';

/** Whether there is no sign of the harness, here or in the home folder. */
export const isAssumed = ({ confidence }: Workspace): boolean =>
  confidence === 'implied' || confidence === 'assumed';

export interface Release {
  readonly version: string;
  readonly reason: string;
  readonly isGuess: boolean;
}

/** All that was read for one workspace. */
export interface Discovery {
  readonly release: Release;
  /** Absent in a harness that has no agents. */
  readonly agents?: { readonly active: string; readonly all: readonly string[] };
  readonly config: {
    /** The strongest, where several are merged. */
    readonly path?: string;
    readonly weaker?: readonly string[];
    readonly reason: string;
  };
  /** The model that it is set to use. Its name tells the tokenizer, and how the provider caches. */
  readonly model?: string;
  /** In tokens, where the harness or its config says. Else it is looked up by the model's name. */
  readonly contextWindow?: number;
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
  /** The names of files that earlier releases loaded, and this one does not. */
  readonly retiredNames?: readonly string[];
  /** Pure: it reads nothing more. */
  assemble(session: SessionKind): Assembly;
  /** Without it, a capture is lined up with the known text alone. */
  readonly captures?: CaptureSupport;
  /** Findings that only this harness has, and that depend on the assembly. */
  check?(prompt: ResolvedPrompt): Finding[];
  /** Fixes that only this harness has, for a finding or for selected text. Each must be proved. */
  quickFixes?(prompt: ResolvedPrompt, finding: Finding): Fix[];
  refactorings?(prompt: ResolvedPrompt, excerpt: Excerpt): Fix[];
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
  /**
   * For a harness whose agents are subagents: the one that is shown when none is chosen. Its launch
   * names an agent in the `subagent` session and in no other, and that session is only ever a view.
   */
  readonly defaultSubagent?: string;
  readonly options: Readonly<Record<string, Option>>;
  /** For a coding agent: names that show its use in a repository, in whichever folder they are. */
  readonly signs?: readonly string[];
  /** Whether the entry with one of those names is really its own, where another tool has it too. */
  readonly isSign?: (host: Host, path: string) => boolean;
  /** Names that it reads in so many code repositories that one of them is reason to check it. */
  readonly impliedBy?: readonly string[];
  /** Completes "It looks for skills in …". Absent when its skills are not mirrored. */
  readonly skillPlaces?: string;
  /** True when its workspace is the agent's own home, and not a code repository. */
  readonly isAssistant?: boolean;
  /** Absent when it cannot be made to run `prompt-inspector hook`. */
  readonly hooks?: HookSupport;
  /** The id of the harness whose files and folders it takes over. */
  readonly forkOf?: string;
  /** Whether a file of this name suggests that its folder is a workspace. */
  readonly isInstructionFile: (name: string) => boolean;
  /** The chosen agent's workspace comes first, else the default agent's. */
  findWorkspaces(host: Host, launch: Launch): Workspace[];
  discover(host: Host, workspace: Workspace, launch: Launch): Discovery;
  /** What is still to be done to these files for the prompt's release. */
  migrationOf?(prompt: ResolvedPrompt): Migration | undefined;
}

/** Whether they are the same harness, or one is a fork of the other. */
export const areKin = (a: Harness, b: Harness): boolean =>
  (a.forkOf ?? a.id) === (b.forkOf ?? b.id);

/** One who gets a prompt from a folder: a harness, an agent, a working folder and a kind of session. */
export interface Reader {
  readonly harness: Harness;
  readonly workspace: Workspace;
  /** The folder that it is started in, if not the one that the user's choices give. */
  readonly startedIn?: string;
  /** Likewise its kind of session. */
  readonly session?: SessionKind;
  /** Only a harness's first workspace follows the choice of agent; the others have their own. */
  readonly isFirst: boolean;
  /** True for the one that an editor's choice of agent, session or working folder applies to. */
  readonly isView?: boolean;
  /** Those that are used in the folder, the likeliest first. */
  readonly harnesses: readonly Harness[];
}

/** What a reader's choices come to on one set of files. */
export interface ReaderResolution {
  readonly project: ProjectFile;
  /** All layers merged, with this harness's options alone. */
  readonly userConfig: UserConfig;
  /** Those that were honoured, weakest first. */
  readonly choices: readonly Choice[];
  readonly rejections: readonly Rejection[];
  /** The names of the options that are set for another harness. */
  readonly foreignOptions: readonly string[];
  readonly launch: Launch;
  readonly session: SessionKind;
  readonly discovery: Discovery;
  readonly capture: CaptureStatus;
  readonly tokenizer: TokenizerName;
}

/** A reader's prompt, with all that went into it. Every view is drawn from one of these. */
export interface ResolvedPrompt
  extends ReaderResolution, Pick<Reader, 'harness' | 'workspace' | 'startedIn'> {
  readonly host: Host;
  readonly inspectOptions: InspectOptions;
  readonly reader: Reader;
  readonly assembly: Assembly;
  /** The same reader on other files, the project file too, for asking what an edit would do. */
  rediscover(host: Host): ReaderResolution;
}

/** For a report that could be taken for a statement about the real prompt. */
export function trialNotes({ harness, choices }: ResolvedPrompt): string[] {
  const names = choices.flatMap(({ name }) => (harness.options[name]?.isTrial ? name : []));
  return [...new Set(names)].map(
    (name) => `This is under a trial value of ${name}, not the real limit.`,
  );
}
