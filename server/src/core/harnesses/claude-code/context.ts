import type { Host, SourceText } from '../../host';
import type { Exclusion, InputFile } from '../../model';
import type { Invocation } from './invocation';
import type { Settings } from './settings';

/** What every step of the loader needs. */
export interface Context {
  readonly host: Host;
  readonly invocation: Invocation;
  readonly settings: Settings;
  readonly isExploring: boolean;
  /** A path as titles and messages spell it. */
  readonly shown: (path: string) => string;
}

/** A file that this step does not send, although another step may. */
export interface Unsent extends Pick<InputFile, 'path' | 'notes' | 'links'> {
  readonly source?: SourceText;
  readonly exclusion: Exclusion;
}
