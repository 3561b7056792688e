import { memoizeText } from '../memoize';

/** A file's decoded text. Its identity is the key under which parsed forms are cached. */
export interface SourceText {
  /** Decoded as UTF-8, with any byte order mark kept. */
  readonly text: string;
  readonly isUtf8: boolean;
  /** The file itself, kept only when it is not plain UTF-8 text. */
  readonly bytes?: Uint8Array;
  /** The same file as an editor that knows its encoding shows it, unsaved changes included. */
  readonly shown?: string;
}

/** For text that is in no file yet. The same text gives the same source, so that it is parsed once. */
export const asSource = memoizeText(16, (text): SourceText => ({ text, isUtf8: true }));
