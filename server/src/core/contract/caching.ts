import type { InputFile, Zone } from '../model/assembly';
import type { Location } from '../base/text/spans';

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
  /**
   * True when the files are read again within a conversation, so that an edit spoils its cache.
   * Only then do findings rest on the history.
   */
  readonly isReadEachTurn?: boolean;
  /** What each zone in use means, as sentences. */
  readonly zones: Readonly<Partial<Record<Zone, string>>>;
  /** How long the provider is really asked to keep the cache, on the route to this model. */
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
