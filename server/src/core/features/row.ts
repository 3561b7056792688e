import type { Location } from '../model';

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
  | 'rivals'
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

/** One line of the tree. All of its text is plain. */
export interface Row<Place = Location> {
  /** Unique among its siblings, and unchanged by edits elsewhere, so that it stays expanded. */
  readonly key: string;
  readonly kind: RowKind;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** Set when text here is lost, and the user probably did not mean that. */
  readonly loss?: 'some' | 'all';
  readonly place?: Place;
  /** The id of the harness that a click switches to. */
  readonly harness?: string;
  /** Whether it starts expanded, where its kind does not decide. */
  readonly isOpen?: boolean;
  readonly children?: readonly Row<Place>[];
}
