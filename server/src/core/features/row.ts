import type { Location } from '../base/text/spans';

export type RowKind =
  | 'set-up'
  | 'harness'
  | 'agent'
  | 'session'
  | 'config'
  | 'capture'
  | 'option'
  | 'budget'
  | 'trial'
  | 'active-file'
  | 'working-folder'
  | 'other-harnesses'
  | 'reader'
  | 'later-reader'
  | 'non-reader'
  | 'message'
  | 'note'
  | 'stable'
  | 'volatile'
  | 'unknown'
  | 'deferred'
  | 'not-loaded'
  | 'history'
  | 'changed'
  | 'builtin'
  | 'tools'
  | 'catalogue'
  | 'file'
  | 'import'
  | 'heading'
  | 'text';

/** Enough to find a reader again. */
export interface ReaderRef {
  /** A harness's id. */
  readonly harness: string;
  readonly agent?: string;
  /** The one that it is started in. */
  readonly folder: string;
}

/** One line of the tree. All of its text is plain. */
export interface Row<Place = Location, Target = ReaderRef> {
  /** Unique among its siblings, and unchanged by edits elsewhere, so that it stays expanded. */
  readonly key: string;
  readonly kind: RowKind;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** Set when text here is lost, and the user probably did not mean that. */
  readonly loss?: 'some' | 'all';
  readonly place?: Place;
  /** Whose prompt a click shows. */
  readonly reader?: Target;
  /** Whether it starts expanded, where its kind does not decide. */
  readonly isOpen?: boolean;
  readonly children?: readonly Row<Place, Target>[];
}
