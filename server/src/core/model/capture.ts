import type { ReadFailure } from '../base/files/read-text';
import type { Assembly, SessionKind } from './assembly';

/** The value of the `capture` choice that leaves built-in text as placeholders. */
export const CAPTURE_OFF = 'off';
/** The value that looks for one in the usual places, as if there were no choice. */
export const CAPTURE_AUTO = 'auto';

/** A system prompt that a harness really built. Nothing of the conversation is kept. */
export interface Captured {
  /** One text; or the cached block and the rest, where the record keeps them apart. */
  readonly blocks: readonly [string] | readonly [stable: string, volatile: string];
  /** What it was read from, such as "Anthropic request". */
  readonly format: string;
  /** In milliseconds since 1970. */
  readonly time?: number;
  readonly run?: CapturedRun;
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

/** What a harness knows about captures of its prompt. Its methods run on every keystroke. */
export interface CaptureSupport {
  /** The one step that makes a capture, as a sentence. */
  readonly howTo: string;
  /** For its own records in a named file, the most fitting first. */
  selectors?(session: SessionKind): Selector[];
  /** The newest capture of this prompt in the usual places, or why one there is of no use. */
  find?(session: SessionKind): CaptureFile | Unusable | undefined;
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
    }
  | { readonly kind: 'off' }
  | {
      readonly kind: 'none';
      readonly howTo: string;
      /** A capture that was found and is not used. */
      readonly passedOver?: Unusable;
    };
