import type { Location } from '../base/text/spans';

export type RowKind =
  | 'verdict'
  | 'loss'
  | 'set-up'
  | 'harness'
  | 'agent'
  | 'session'
  | 'config'
  | 'capture'
  | 'verified'
  | 'unverified'
  | 'bug-report'
  | 'record'
  | 'usage'
  | 'option'
  | 'budget'
  | 'window'
  | 'trial'
  | 'active-file'
  | 'working-folder'
  | 'other-harnesses'
  | 'reader'
  | 'partial-reader'
  | 'later-reader'
  | 'non-reader'
  | 'note'
  | 'sentence'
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

/** A longer label would push the row's answer out of a sidebar of the usual width. */
export const MAX_LABEL_LENGTH = 20;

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

const SENTENCE_WIDTH = 32;
const SENTENCE_LINE = new RegExp(`\\S.{0,${SENTENCE_WIDTH - 1}}(?=\\s|$)|\\S+`, 'g');

/** A tree does not wrap, so a sentence takes a row for each line. */
export const sentenceRows = (text: string): Row[] =>
  (text.match(SENTENCE_LINE) ?? []).map((line) => ({
    key: line,
    kind: 'sentence',
    label: '',
    description: line,
    tooltip: text,
  }));

export const noteRow = (label: string, text: string, kind: RowKind = 'note'): Row => ({
  key: label,
  kind,
  label,
  tooltip: text,
  children: sentenceRows(text),
});
