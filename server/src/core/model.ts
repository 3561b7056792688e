import type { SourceText } from './host';
import type { Span } from './text/spans';
import type { Traced } from './text/traced';

export const SESSION_KINDS = ['main', 'group', 'subagent', 'cron', 'heartbeat'] as const;
export type SessionKind = (typeof SESSION_KINDS)[number];

export const SESSION_NAMES: Readonly<Record<SessionKind, string>> = {
  main: 'the main session',
  group: 'group chats',
  subagent: 'sub-agents',
  cron: 'scheduled runs',
  heartbeat: 'heartbeats',
};

export type Zone = 'stable' | 'volatile';

export interface Location {
  readonly path: string;
  readonly span: Span;
}

/** A limit in the harness's own unit. */
export interface Limit {
  readonly value: number;
  readonly unit: 'characters';
  /** The key and where its value came from, as a user should read it. */
  readonly source: string;
  /** Where the user set it. */
  readonly location?: Location;
}

export interface Budget {
  /** What the text needs before any cut, so it may exceed the limit. */
  readonly used: number;
  readonly limit: Limit;
}

/** A budget that several files draw on. */
export interface Pool extends Budget {
  readonly name: string;
  readonly isEstimate: boolean;
  /** In the order in which they spend it. */
  readonly spenders: readonly { readonly path: string; readonly charged: number }[];
}

export interface Omission {
  readonly span: Span;
  readonly reason: 'limit' | 'filtered' | 'not-sent' | 'on-demand' | 'boundary' | 'white-space';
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
  readonly span?: Span;
}

/** A file that the harness considered, and what became of it. */
export interface InputFile {
  readonly path: string;
  readonly title: string;
  /** A `listed` file adds only an entry to a catalogue; the agent reads the rest on demand. */
  readonly role: 'instructions' | 'listed';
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
}

export interface FileSection {
  readonly kind: 'file';
  readonly zone: Zone;
  readonly path: string;
  readonly opening: string;
  readonly body: Traced;
  readonly closing: string;
  /** True when only a user's boundary line, earlier in the prompt, makes it volatile. */
  readonly wasStable?: boolean;
  /** The catalogue that this section is an entry of. */
  readonly catalogue?: string;
}

/** Text of the harness's own, known only by name and size. */
export interface BuiltinSection {
  readonly kind: 'builtin';
  readonly zone: Zone;
  readonly title: string;
  readonly estimatedTokens: number;
  /** True for stray lines with no heading, which never name a placeholder. */
  readonly isUnheaded?: boolean;
  /** What the hidden text depends on. It is printed, so that the fingerprint follows it. */
  readonly variant?: string;
}

export type Section = FileSection | BuiltinSection;

export interface Boundary {
  readonly line: string;
  /** Set when a line in one of the user's files makes the split. */
  readonly origin?: Location;
}

/** One prompt, with the origin of all that is in it and the reason for all that is not. */
export interface Assembly {
  /** In prompt order, stable before volatile. A file split by the boundary has two. */
  readonly sections: readonly Section[];
  readonly separator: string;
  readonly boundary: Boundary;
  readonly files: readonly InputFile[];
  readonly pools: readonly Pool[];
  /** Sent beside the prompt, so outside its totals. */
  readonly estimatedToolTokens: number;
  /** What was assumed for this prompt, as sentences. */
  readonly caveats: readonly string[];
}
