import type { Location } from '../../base/text/spans';
import type { SessionKind, Zone } from '../../model/assembly';
import type { Dial } from '../limits';

/** Turns a location into whatever the host calls a place. */
export type Locate<Place> = (location: Location) => Place;

/** Something to draw that leads to its source. All of its text is plain. */
export interface Mark<Place> {
  /** Unchanged by edits elsewhere, so that it keeps the keyboard's focus. It may repeat. */
  readonly key: string;
  readonly label: string;
  /** All that the drawing says, in words. */
  readonly description: string;
  /** Absent for what is in no file. */
  readonly place?: Place;
}

export interface Slice<Place> extends Mark<Place> {
  readonly tokens: number;
  readonly figure: string;
  readonly isOwn: boolean;
  readonly certainty: 'exact' | 'estimate' | 'unknown';
  readonly isCut: boolean;
}

export interface Bar<Place> {
  readonly zones: readonly {
    readonly zone: Zone;
    readonly label: string;
    readonly description: string;
    readonly tokens: number;
    readonly figure: string;
    readonly slices: readonly Slice<Place>[];
  }[];
  /** It lies after the first zone. */
  readonly boundary?: Mark<Place>;
}

/**
 * `head`, `digest` and `tail` are what a cut keeps. `filtered` is removed by a rule, not a limit.
 * `mixed` stands for more segments than could be drawn.
 */
export type PartKind = 'kept' | 'head' | 'digest' | 'tail' | 'lost' | 'filtered' | 'mixed';

export interface Part<Place> extends Mark<Place> {
  readonly kind: PartKind;
  /** In the limit's unit. */
  readonly size: number;
}

/** A file, or a pool that files share, against its limit. */
export interface Gauge<Place> extends Mark<Place> {
  readonly used: number;
  /** The size that fills the track. */
  readonly scale: number;
  readonly figure: string;
  readonly state: 'fits' | 'cut' | 'dropped' | 'over';
  readonly isEstimate: boolean;
  readonly limit?: Mark<Place> & { readonly value: number };
  /** In order. A file's cover it. */
  readonly parts: readonly Part<Place>[];
  /** One for each kind of part, with its total, when there are several kinds. */
  readonly legend: readonly Part<Place>[];
  readonly note?: string;
}

export interface Cell<Place> extends Mark<Place> {
  readonly reach: 'all' | 'some' | 'later' | 'none';
  readonly isFault: boolean;
}

export interface ReachRow<Place> extends Mark<Place> {
  /** One for each kind of session, or one for all when none gets it, for one reason. */
  readonly cells: readonly Cell<Place>[];
}

export interface Reach<Place> {
  readonly sessions: readonly {
    readonly kind: SessionKind;
    readonly name: string;
    readonly isCurrent: boolean;
    /** The tokens of the user's own text in it. */
    readonly figure: string;
  }[];
  readonly rows: Shortlist<ReachRow<Place>>;
}

/** The text under a heading, up to the next heading of any level. */
export interface Weight<Place> extends Mark<Place> {
  readonly file: string;
  /** Of what is sent. */
  readonly tokens: number;
  readonly figure: string;
  readonly isCut: boolean;
}

/** A section that the history shows to have changed. */
export interface Churn<Place> extends Mark<Place> {
  readonly file: string;
  readonly changes: number;
  readonly figure: string;
  /** True when it has spoilt the cache, and still would. */
  readonly isFault: boolean;
}

export interface Shortlist<Item> {
  readonly items: readonly Item[];
  /** Says how many more there are. */
  readonly rest?: string;
}

export interface Headline {
  readonly figure: string;
  readonly label: string;
}

/** All that the inspector panel draws of one workspace. */
export interface Picture<Place = Location> {
  readonly title: string;
  readonly basis: string;
  readonly verdict: { readonly text: string; readonly isFault: boolean };
  readonly headlines: readonly Headline[];
  readonly bar: Bar<Place>;
  readonly dials: readonly Dial[];
  readonly files: Shortlist<Gauge<Place>>;
  readonly pools: readonly Gauge<Place>[];
  readonly reach: Reach<Place>;
  readonly heaviest: readonly Weight<Place>[];
  /** Absent while no change is known. */
  readonly history?: {
    readonly sections: readonly Churn<Place>[];
    readonly notes: readonly string[];
  };
  readonly notes: readonly string[];
}
