import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import {
  MAX_FILE_BYTES,
  once,
  sourceOf,
  type FileEntry,
  type FileReader,
  type FolderItem,
  type SourceText,
} from '../core';

type Read = ReturnType<FileReader['read']>;
type Opened = ReturnType<FileReader['open']>;

/** Editors write `c:` and Node writes `C:`; paths are compared as strings, so one must win. */
export const absolutePath = (given: string): string =>
  path.resolve(given).replace(/^[a-z]:/, (drive) => drive.toUpperCase());

const systemErrors = once(getSystemErrorMap);

/** "permission denied", for any error of the file system. */
export const causeOf = ({ errno = 0, message }: NodeJS.ErrnoException): string =>
  systemErrors().get(errno)?.[1] ?? message;

function orElse<Value>(attempt: () => Value, otherwise: (cause: string) => Value): Value {
  try {
    return attempt();
  } catch (error) {
    return otherwise(causeOf(error as NodeJS.ErrnoException));
  }
}

const kindOf = (entry: fs.Stats | fs.Dirent): 'file' | 'folder' | 'special' =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'special';

/** The native call gives a name's true case, but fails on some RAM disks and shares of Windows. */
export const realPathOf = (file: string): string =>
  absolutePath(
    orElse(
      () => fs.realpathSync.native(file),
      () => fs.realpathSync(file),
    ),
  );

function statNow(file: string): FileEntry | undefined {
  const own = orElse(
    () => fs.lstatSync(file, { throwIfNoEntry: false }),
    () => undefined,
  );
  if (!own) return undefined;
  const isLink = own.isSymbolicLink();
  return orElse<FileEntry>(
    () => {
      const target = isLink ? fs.statSync(file) : own;
      const realPath = realPathOf(file);
      return {
        kind: kindOf(target),
        isLink,
        hardLinks: target.nlink,
        bytes: target.size,
        realPath,
        modified: target.mtimeMs,
        access: process.getuid && {
          mode: target.mode & 0o777,
          owner: target.uid,
          group: target.gid,
        },
      };
    },
    () => ({ kind: 'broken-link', isLink, hardLinks: 1, bytes: 0, realPath: file }),
  );
}

const listNow = (folder: string): FolderItem[] =>
  orElse(
    () => fs.readdirSync(folder, { withFileTypes: true }),
    () => [],
  )
    .map((entry): FolderItem => ({
      name: entry.name,
      kind: entry.isSymbolicLink() ? 'link' : kindOf(entry),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));

/** The file may have been replaced since it was looked at, and a pipe would never open. */
function withFile<Value>(file: string, use: (descriptor: number, bytes: number) => Value): Value {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const entry = fs.fstatSync(descriptor);
    if (!entry.isFile()) throw new Error('it is no longer a regular file');
    return use(descriptor, entry.size);
  } finally {
    fs.closeSync(descriptor);
  }
}

const readNow = (file: string): Read =>
  orElse<Read>(
    () =>
      withFile(file, (descriptor, size) => {
        if (size > MAX_FILE_BYTES) throw new Error('it has grown too large');
        const bytes = fs.readFileSync(descriptor);
        return sourceOf(bytes, isUtf8(bytes));
      }),
    (cause) => ({ error: `opening it failed (${cause})` }),
  );

const sliceNow = (file: string, start: number, end: number): Buffer =>
  withFile(file, (descriptor) => {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, start));
  });

/** No descriptor is kept, so the file's writer can still rotate or delete it. */
const openNow = (file: string, bytes: number): Opened =>
  orElse<Opened>(
    () => {
      sliceNow(file, 0, 0);
      const slice = (start: number, end: number): Buffer =>
        orElse(
          () => sliceNow(file, start, end),
          () => Buffer.alloc(0),
        );
      return { bytes, slice };
    },
    (cause) => ({ error: `opening it failed (${cause})` }),
  );

function cached<Value>(
  cache: Map<string, Value>,
  key: string,
  load: (key: string) => Value,
): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = load(key);
  cache.set(key, value);
  return value;
}

const NO_BYTES = new Uint8Array();

const isSameText = (a: Read | undefined, b: Read): a is SourceText =>
  a !== undefined &&
  'text' in a &&
  'text' in b &&
  a.text === b.text &&
  Buffer.compare(a.bytes ?? NO_BYTES, b.bytes ?? NO_BYTES) === 0;

/** The disk as it was when first asked. It knows what was asked, which is what to watch. */
export class DiskSnapshot implements FileReader {
  private readonly entries = new Map<string, FileEntry | null>();
  private readonly listings = new Map<string, FolderItem[]>();
  private readonly texts = new Map<string, Read>();
  private earlierTexts: ReadonlyMap<string, Read> = new Map();
  /** By path and entry, which is all that tells of a change in a file that is never read whole. */
  private readonly opened = new Map<string, Opened>();
  private earlierOpened: ReadonlyMap<string, Opened> = new Map();

  stat(file: string): FileEntry | undefined {
    return cached(this.entries, file, (each) => statNow(each) ?? null) ?? undefined;
  }

  readonly list = (folder: string): readonly FolderItem[] => cached(this.listings, folder, listNow);

  read(file: string): Read {
    return cached(this.texts, file, () => {
      const [earlier, now] = [this.earlierTexts.get(file), readNow(file)];
      return isSameText(earlier, now) ? earlier : now;
    });
  }

  open(file: string): Opened {
    const entry = this.stat(file);
    return cached(this.opened, JSON.stringify([file, entry]), (key) => {
      const earlier = this.earlierOpened.get(key);
      return earlier && 'slice' in earlier ? earlier : openNow(file, entry?.bytes ?? 0);
    });
  }

  /** A fresh snapshot, in which an unchanged file keeps its identity and so its parsed forms. */
  next(): DiskSnapshot {
    const next = new DiskSnapshot();
    next.earlierTexts = this.texts.size > 0 ? this.texts : this.earlierTexts;
    next.earlierOpened = this.opened.size > 0 ? this.opened : this.earlierOpened;
    return next;
  }

  /** A fresh snapshot that keeps every listing which a change at that path leaves as it is. */
  nextBut(changed: string): DiskSnapshot {
    const next = this.next();
    for (const [folder, items] of this.listings) {
      const isAbove = changed.startsWith(folder);
      if (!isAbove && !folder.startsWith(changed)) next.listings.set(folder, items);
    }
    return next;
  }

  /** Grows whenever something new is asked. */
  get size(): number {
    return this.entries.size + this.listings.size;
  }

  /**
   * The paths asked about, present or not and under both names if linked; the folders listed;
   * those of them that have anything in them; and the files read.
   */
  consulted(): { paths: string[]; folders: string[]; filled: Set<string>; read: Set<string> } {
    const paths = [...this.entries].flatMap(([file, entry]) => [file, entry?.realPath ?? file]);
    const folders = [...this.listings.keys()];
    return {
      paths,
      folders,
      read: new Set(this.texts.keys()),
      filled: new Set(folders.filter((each) => this.list(each).length > 0)),
    };
  }
}
