import type { Host, OpenFile } from '../base/files/host';
import type { ReadFailure } from '../base/files/read-text';
import type { Assembly, SessionKind } from './assembly';

/** The value of the `capture` choice that leaves built-in text as placeholders. */
export const CAPTURE_OFF = 'off';
/** The value that looks for one in the usual places, as if there were no choice. */
export const CAPTURE_AUTO = 'auto';

/** One text of a request. */
export interface RequestPart {
  /** `system` for the system prompt; else the message's role, with `message` its number from 0. */
  readonly role: string;
  readonly message?: number;
  readonly text: string;
}

/** What the provider counted for a conversation's first request, tools and first message included. */
export interface Usage {
  readonly promptTokens: number;
  /** Those of them that it read from its cache. */
  readonly cachedTokens: number;
}

/** A prompt that a harness really built. Nothing of the conversation is kept. */
export interface Captured {
  /** One text; or the cached block and the rest, where the record keeps them apart. */
  readonly blocks: readonly [string] | readonly [stable: string, volatile: string];
  /** In a harness that sends more than a system prompt: all of the prompt's texts, in order. */
  readonly parts?: readonly RequestPart[];
  /** What it was read from, such as "Anthropic request". */
  readonly format: string;
  /** When the harness read the files, in milliseconds since 1970. */
  readonly time?: number;
  /** The release of the program, where the record says. */
  readonly version?: string;
  readonly model?: string;
  /** As JSON. */
  readonly toolSchemas?: string;
  readonly usage?: Usage;
  readonly run?: CapturedRun;
  /** Files that a recording was made without, so it proves nothing of them. */
  readonly withheld?: readonly string[];
}

/** What a record says of the run that made it. */
export interface CapturedRun {
  readonly workspace?: string;
  readonly agent?: string;
  readonly session?: SessionKind;
}

export interface CaptureFile {
  readonly path: string;
  readonly captured: Captured;
}

/** A file that is there and gives no prompt. */
export interface Unusable extends ReadFailure {
  readonly path: string;
}

/** Picks prompts out of JSON records. */
export interface Selector {
  /** Selectors with one key pick the same records, so a file is searched once for each. */
  readonly key: string;
  /** Judges a line by its first bytes, which spares parsing a long one. `stop` ends the search. */
  triage?(head: string): 'read' | 'skip' | 'stop';
  read(record: unknown): Captured | undefined;
}

/** A way in which a capture is not of the prompt that is being inspected. */
export interface Mismatch {
  readonly of: 'release' | 'session' | 'workspace' | 'config';
  /** A clause, such as "it is of another kind of session". */
  readonly reason: string;
}

/** A captured prompt, once the harness's text has been told from the user's. */
export interface CaptureMatch {
  readonly mismatches: readonly Mismatch[];
  /** The release that the prompt points to, when another was only guessed. */
  readonly betterGuess?: string;
  /** The harness's text as captured, around today's files. */
  withTodaysFiles(): Assembly;
  /** The prompt as it was sent, with the files as they were then. */
  asCaptured(): Assembly;
}

/** Where a recording runs: a scratch folder that mirrors the machine's paths. */
export interface Scratch {
  /** Of the stand-in for the provider. */
  readonly url: string;
  /** Where that path of the machine lies in the scratch folder. */
  readonly place: (path: string) => string;
}

/** One run of the real program. Its paths are the machine's, and stand for their scratch copies. */
export interface RecordingPlan {
  readonly args: readonly string[];
  /** All that it gets, besides the scratch home and the search path. */
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
  /** Files to copy as they are. Never a config, which may hold keys and hooks. */
  readonly copies: readonly string[];
  /** Files to write, such as a config made of allowed keys. A path without text is a folder. */
  readonly files: readonly { readonly path: string; readonly text?: string }[];
  /** Files of the prompt that the run does not get, such as a plugin's. */
  readonly withheld?: readonly string[];
}

/** How to get a real prompt from a program whose logs lack it. */
export interface Recorder {
  /** The command's name. */
  readonly program: string;
  /** What a scratch run cannot show, as sentences. */
  readonly caveats: readonly string[];
  /** What else decides the built-in text. A recording is used only while it is the same. */
  readonly variant?: string;
  plan(scratch: Scratch): RecordingPlan;
}

/** What a harness knows about captures of its prompt. Its methods run on every keystroke. */
export interface CaptureSupport {
  /** The one step that makes a capture, as a sentence. */
  readonly howTo: string;
  /** For its own records in a named file, the most fitting first. */
  selectors?(session: SessionKind): Selector[];
  /** The newest capture of this prompt in the usual places, or why one there is of no use. */
  find?(session: SessionKind): CaptureFile | Unusable | undefined;
  /** The prompt at the start of one of its conversation logs. */
  readLog?(file: OpenFile): Captured | undefined;
  /** Its newest log of this prompt. No finding depends on it, and `logs` is a disk that is not watched. */
  findLog?(logs: Host, session: SessionKind): CaptureFile | undefined;
  /** Likewise, in a harness whose logs have the usage and not the prompt. */
  findUsage?(logs: Host): Usage | undefined;
  readonly recorder?: Recorder;
  /** The files whose text in that capture can only be estimated, so that `verify` leaves them out. */
  unprovable?(captured: Captured): readonly string[];
  fit(captured: Captured, session: SessionKind): CaptureMatch | ReadFailure;
}

/** Where a prompt's built-in text comes from. */
export type CaptureStatus =
  | {
      readonly kind: 'used';
      readonly path: string;
      readonly captured: Captured;
      readonly mismatches: readonly Mismatch[];
      readonly howTo: string;
      /** False for one that was found unaided. */
      readonly isNamed: boolean;
      readonly asCaptured: CaptureMatch['asCaptured'];
    }
  | { readonly kind: 'off' }
  | {
      readonly kind: 'none';
      readonly howTo: string;
      /** A capture that was found and is not used. */
      readonly passedOver?: Unusable;
    };
