import type { SourceText } from '../base/text/source';
import type { Span, Location } from '../base/text/spans';
import type { Traced } from '../base/text/traced';
import type { Unit } from '../base/text/measure';

export const SESSION_KINDS = ['main', 'group', 'subagent', 'cron', 'heartbeat'] as const;
export type SessionKind = (typeof SESSION_KINDS)[number];

export const SESSION_NAMES: Readonly<Record<SessionKind, string>> = {
  main: 'the main session',
  group: 'group chats',
  subagent: 'sub-agents',
  cron: 'scheduled runs',
  heartbeat: 'heartbeats',
};

/** In prompt order. A harness whose split is not known puts everything in `unknown`. */
export const ZONES = ['stable', 'volatile', 'unknown'] as const;
export type Zone = (typeof ZONES)[number];

/** Where in a config a new value goes: at `keys` below the value at this place. */
export interface LimitSetting extends Location {
  /** The key, for the user. */
  readonly name: string;
  readonly keys: readonly string[];
  /** What the object that holds the value must have too, if it has to be made. */
  readonly beside?: Readonly<Record<string, unknown>>;
  /** How many of the limit's units a value of 1 stands for, when the setting is a fraction. */
  readonly scale?: number;
  /** JSON unless it says otherwise. The file is made if need be. In TOML, `keys` start at its top. */
  readonly format?: 'toml';
  /** Why an edit there takes judgement, as a clause: others share the file, or it may not be read. */
  readonly caveat?: string;
}

/** A limit in the harness's own unit. */
export interface Limit {
  readonly value: number;
  readonly unit: Unit;
  /** The key and where its value came from. Completes "The limit is …". */
  readonly source: string;
  /** Where the user set it. */
  readonly location?: Location;
  /** Absent when no edit of a config changes it. */
  readonly setting?: LimitSetting;
}

export interface Budget {
  /** What the text needs before any cut, so it may exceed the limit. */
  readonly used: number;
  readonly limit: Limit;
}

/** A budget that several files draw on. */
export interface Pool extends Budget {
  /** Completes "the … limit". */
  readonly name: string;
  readonly isEstimate: boolean;
  /** True when all would fit under a limit that applies once the user trusts the project. */
  readonly awaitsTrust?: boolean;
  /** In the order in which they spend it. */
  readonly spenders: readonly { readonly path: string; readonly charged: number }[];
}

export interface Omission {
  readonly span: Span;
  /**
   * The first three are losses. `markup` is what the harness consumes, such as front matter or an
   * import's path; like the rest, it is left out without comment.
   */
  readonly reason: 'limit' | 'filtered' | 'not-sent' | 'on-demand' | 'markup' | 'white-space';
  /** For `filtered`: the harness's rule, as a sentence. */
  readonly detail?: string;
}

/** `missing` means that the harness sends a marker in the file's place. */
export type FileStatus = 'whole' | 'truncated' | 'dropped' | 'missing' | 'not-loaded';

/** Why none of a file's text is sent. */
export interface Exclusion {
  /** Completes "X is not loaded: …". */
  readonly reason: string;
  /** Whether the user is unlikely to have meant it. */
  readonly isFault: boolean;
  /** True for a fault that some users choose, so that its finding only informs. */
  readonly mayBeMeant?: boolean;
  /** True when something later loads it, and `reason` names that trigger. */
  readonly isDeferred?: boolean;
  /** True when it waits for the user's trust or approval, which no change to the files can give. */
  readonly awaitsTrust?: boolean;
  /** Set when the same thing keeps several files out, such as another file. It tells which thing. */
  readonly cause?: string;
  /** The name under which it would be read, when only its spelling is wrong. */
  readonly properName?: string;
  /** Where it would be read, when it only lies in the wrong folder. */
  readonly properPath?: string;
  readonly span?: Span;
}

/** A name that a harness fills in. */
export interface Variable {
  readonly name: string;
  /** Its present value, or what stands for it when that is not known. */
  readonly value: string;
  /** Completes "It changes …", as in "at every launch". */
  readonly changes: string;
}

/** How a file that the harness treats as a template is filled. */
export interface Template {
  readonly opening: string;
  readonly closing: string;
  readonly variables: readonly Variable[];
  /** Each with its brackets. A name need not be one of `variables`. */
  readonly uses: readonly { readonly name: string; readonly span: Span }[];
}

/** Whose file it is. `local` is the user's, for one project; `memory` is written by the agent. */
export type FileScope = 'managed' | 'user' | 'project' | 'local' | 'memory';

/** A file that the harness considered, and what became of it. There is one for each path. */
export interface InputFile {
  readonly path: string;
  readonly title: string;
  /**
   * A `listed` file adds only an entry to a catalogue, and the agent reads the rest on demand.
   * A `builtin` one is the harness's own text, which it installed on this machine.
   */
  readonly role: 'instructions' | 'listed' | 'builtin';
  /** True for a listed file whose whole text is sent once a file that it is for comes up. */
  readonly isScoped?: boolean;
  /** Absent when that is not known, and then the file is treated as private. */
  readonly scope?: FileScope;
  /** Absent when the file was not read. */
  readonly source?: SourceText;
  readonly status: FileStatus;
  readonly exclusion?: Exclusion;
  /** Against the file's own limit. */
  readonly budget?: Budget;
  /** Set when a shared budget, not the file's own, caused the loss. */
  readonly cutBy?: Pool;
  /** In file order. With the source pieces in the prompt, they cover the file exactly. */
  readonly omissions: readonly Omission[];
  /** A few words each, such as its scope, why it loads, or what it shadows. */
  readonly notes?: readonly string[];
  /** The file that imports it, inside whose section its text is. */
  readonly parent?: string;
  /** Its references to files that exist. */
  readonly links?: readonly { readonly span: Span; readonly target: string }[];
  readonly template?: Template;
}

interface Placed {
  readonly zone: Zone;
  /** Where in the request it lands, such as "first user message". Absent for the system prompt. */
  readonly message?: string;
  /** What joins it to the section before, if not the assembly's separator. */
  readonly joiner?: string;
}

export interface FileSection extends Placed {
  readonly kind: 'file';
  readonly path: string;
  readonly opening: string;
  readonly body: Traced;
  readonly closing: string;
  /** True when only a user's boundary line, earlier in the prompt, makes it volatile. */
  readonly wasStable?: boolean;
  /** The catalogue that this section is an entry of. */
  readonly catalogue?: string;
}

/** Known text that comes from no file: an option's value, a date, a listing or a tag. */
export interface TextSection extends Placed {
  readonly kind: 'text';
  readonly title: string;
  readonly opening: string;
  readonly text: string;
  readonly closing: string;
  /** True for a lone tag, which is part of the prompt and not worth a row. */
  readonly isMarker?: boolean;
  /** Where the user wrote it. Absent for text that the harness generates. */
  readonly origin?: Location;
  /** True for the harness's own text, as a capture has it. */
  readonly isCaptured?: boolean;
  /** The catalogue that this section is an entry of. */
  readonly catalogue?: string;
}

/** Text of the harness's own, known only by name and size. */
export interface BuiltinSection extends Placed {
  readonly kind: 'builtin';
  readonly title: string;
  /** Absent when not even that is known. */
  readonly estimatedTokens?: number;
  /** Format markers around it. With either, it has a placeholder line to itself. */
  readonly opening?: string;
  readonly closing?: string;
  /** True for stray lines with no heading, which never name a placeholder. */
  readonly isUnheaded?: boolean;
  /** What the hidden text depends on. It is printed, so that the fingerprint follows it. */
  readonly variant?: string;
  /** A few words for its row, such as its mode. */
  readonly note?: string;
}

export type Section = FileSection | TextSection | BuiltinSection;

export interface Boundary {
  /** Printed between the two zones. */
  readonly line: string;
  /** Whether that line in one of the user's files moves the split there. */
  readonly worksInFiles: boolean;
  /** Set when one does. */
  readonly origin?: Location;
}

/** One prompt, with the origin of all that is in it and the reason for all that is not. */
export interface Assembly {
  /** In prompt order, zone by zone. A file split by the boundary has two. */
  readonly sections: readonly Section[];
  readonly separator: string;
  /** Absent when the prompt is all in one zone. */
  readonly boundary?: Boundary;
  readonly files: readonly InputFile[];
  readonly pools: readonly Pool[];
  /** Sent beside the prompt, so outside its totals. Absent when not known. */
  readonly estimatedToolTokens?: number;
  /** What was assumed for this prompt, or is not known about it, as sentences. */
  readonly caveats: readonly string[];
}
