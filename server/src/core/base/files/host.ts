import type { PlatformPath } from 'node:path';
import type { SourceText } from '../text/source';
import type { CountTokens } from '../text/token-counter';
import type { TokenizerName } from '../text/tokenizers';

export interface FileEntry {
  /** What is there once links are followed. */
  readonly kind: 'file' | 'folder' | 'special' | 'broken-link';
  readonly isLink: boolean;
  readonly hardLinks: number;
  readonly bytes: number;
  readonly realPath: string;
  /** When its content last changed, in milliseconds since 1970. */
  readonly modified?: number;
  /** Permission bits and numeric ids. Absent where the system has none. */
  readonly access?: { readonly mode: number; readonly owner: number; readonly group: number };
}

/** Bits of a mode. */
export const [GROUP_READS, OTHERS_READ] = [0o040, 0o004];

/** A file that may be too large to read whole. It keeps its identity until the file changes. */
export interface OpenFile {
  readonly bytes: number;
  /** Fewer bytes than were asked for, if the file has fewer by now. */
  slice(start: number, end: number): Buffer;
}

export interface FolderItem {
  readonly name: string;
  readonly kind: 'file' | 'folder' | 'link' | 'special';
}

/** Synchronous, because hosts answer from a snapshot and discovery runs on every keystroke. */
export interface FileReader {
  /** `undefined` when nothing is there. */
  stat(path: string): FileEntry | undefined;
  /** Empty when the folder is absent or cannot be listed. One function always gives one answer. */
  readonly list: (folder: string) => readonly FolderItem[];
  /** Only for regular files of a known size: go through `readText`. */
  read(path: string): SourceText | { readonly error: string };
  /** Only for regular files. It gives the file as saved, whatever an editor holds. */
  open(path: string): OpenFile | { readonly error: string };
}

/** Everything that the core knows of the machine. */
export interface Host {
  readonly files: FileReader;
  readonly path: PlatformPath;
  readonly platform: string;
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** One moment for a whole inspection, so that two assemblies can be compared. */
  readonly now: Date;
  /** Set for an untrusted workspace: nothing in this folder may lead out of it. */
  readonly untrustedRoot?: string;
  /** Slow on first use, so call it only when a count is needed. */
  tokenizer(name: TokenizerName): CountTokens;
}

export const MAX_FILE_BYTES = 16 * 1024 * 1024;
export const MAX_FILES = 5000;
