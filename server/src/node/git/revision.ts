import path from 'node:path';
import {
  isWithin,
  MAX_FILE_BYTES,
  memoize,
  memoizeText,
  type FileEntry,
  type FileReader,
  type FolderItem,
  type SourceText,
} from '../../core';
import type { Checkout } from './checkout';
import type { GitRepository } from './repository';
import type { Tree, TreeEntry } from './trees';

const MAX_LINKS = 40;

/** A real path. With no `stored` entry, it is taken from today's files. */
interface Place {
  readonly path: string;
  readonly stored?: TreeEntry;
  /** True when all that is below it is taken from today's files too. */
  readonly isForeign?: boolean;
}

interface Found {
  /** Absent for a link to nothing. */
  readonly place?: Place;
  readonly isLink: boolean;
}

const withReturns = memoize((source: SourceText): SourceText => {
  return { ...source, text: source.text.replaceAll('\n', '\r\n') };
});

/** For each path, whether it is outside the repository with no link on the way, as in every revision. */
const outsideOf = memoize((repository: GitRepository) =>
  memoize((today: FileReader) => {
    const isOutside: (file: string) => boolean = memoizeText(10_000, (file) => {
      const parent = path.dirname(file);
      if (file === repository.top || (parent !== file && !isOutside(parent))) return false;
      return (today.stat(file)?.realPath ?? file) === file;
    });
    return isOutside;
  }),
);

/**
 * The machine with one revision checked out. What git knows nothing of is taken from `today`:
 * whatever is outside the repository, ignored, or in a submodule. An untracked file is new, so
 * it is absent.
 */
export class RevisionReader implements FileReader {
  /** The files in the repository that were read as they are today. */
  readonly borrowed = new Set<string>();
  private readonly found = new Map<string, Found | undefined>();
  private readonly isOutside: (file: string) => boolean;

  constructor(
    private readonly repository: GitRepository,
    private readonly checkout: Checkout,
    private readonly rootTree: string,
    private readonly today: FileReader,
  ) {
    this.isOutside = outsideOf(repository)(today);
  }

  stat(file: string): FileEntry | undefined {
    if (this.isOutside(file)) return this.today.stat(file);
    const found = this.find(file);
    if (!found) return undefined;
    const { place, isLink } = found;
    if (!place) return { kind: 'broken-link', isLink, hardLinks: 1, bytes: 0, realPath: file };
    const now = this.today.stat(place.path);
    if (!place.stored) return now && { ...now, isLink };
    const isFolder = place.stored.kind === 'folder';
    return {
      kind: isFolder ? 'folder' : 'file',
      isLink,
      // Git does not record hard links, so they are taken not to have changed.
      hardLinks: now?.kind === 'file' && !now.isLink ? now.hardLinks : 1,
      bytes: isFolder ? 0 : this.repository.blobs.sizeOf(place.stored.id),
      realPath: place.path,
    };
  }

  readonly list = (folder: string): readonly FolderItem[] => {
    const place = this.find(folder)?.place;
    if (!place) return [];
    if (place.isForeign) return this.today.list(place.path);
    const tree = this.treeOf(place);
    const stored = Array.from(tree, ([name, entry]) => ({ name, kind: this.kindOf(entry) }));
    const unseen = this.today
      .list(place.path)
      .filter(({ name }) => !tree.has(name) && this.unstored(path.join(place.path, name)));
    // Whoever lists a folder is about to look into those in it.
    const folders = [...tree.values()].filter(({ kind }) => kind === 'folder');
    this.repository.trees.load(folders.map(({ id }) => id));
    return [...stored, ...unseen].sort((a, b) => (a.name < b.name ? -1 : 1));
  };

  read(file: string): ReturnType<FileReader['read']> {
    const place = this.find(file)?.place;
    if (!place) return { error: 'it is not in this revision' };
    if (!place.stored) return this.borrow(place.path);
    const then = this.repository.blobs.textOf(place.stored.id);
    const now = this.textToday(place.path);
    if (!now) return then;
    if (now.text === then.text) return now;
    const conversion = this.checkout.conversionOf(place.path);
    // What is stored is a cipher or a pointer, and only the filter's program could undo that.
    if (conversion === 'filter') return this.borrow(place.path);
    if (conversion === 'none' || then.text.includes('\r')) return then;
    if (now.text.replaceAll('\r\n', '\n') === then.text) return now;
    return /^[^\n]*\r\n/.test(now.text) ? withReturns(then) : then;
  }

  /** Only captures are opened, and those are never taken from a revision. */
  open(file: string): ReturnType<FileReader['open']> {
    return this.today.open(file);
  }

  private borrow(file: string): ReturnType<FileReader['read']> {
    if (isWithin({ path }, this.repository.top, file)) this.borrowed.add(file);
    return this.today.read(file);
  }

  private textToday(file: string): SourceText | undefined {
    const entry = this.today.stat(file);
    const read = entry?.kind === 'file' && entry.bytes <= MAX_FILE_BYTES && this.today.read(file);
    return read && 'text' in read ? read : undefined;
  }

  private treeOf({ stored }: Place): Tree {
    return stored?.kind === 'folder' ? this.repository.trees.at(stored.id) : new Map();
  }

  private kindOf({ kind }: TreeEntry): FolderItem['kind'] {
    if (kind === 'submodule') return 'folder';
    return kind === 'link' && !this.checkout.hasLinks ? 'file' : kind;
  }

  /** For a path that is there today and not in the revision. `undefined` when it came later. */
  private unstored(file: string): Place | undefined {
    const standing = this.checkout.standingOf(file);
    if (standing === 'unseen' || this.today.stat(path.join(file, '.git'))) {
      return { path: file, isForeign: true };
    }
    const holdsUnseen =
      standing === 'above' &&
      this.today.list(file).some(({ name }) => this.unstored(path.join(file, name)));
    return holdsUnseen ? { path: file } : undefined;
  }

  private find(file: string, links = 0): Found | undefined {
    if (links > MAX_LINKS) return undefined;
    if (!this.found.has(file)) this.found.set(file, this.walkTo(file, links));
    return this.found.get(file);
  }

  private walkTo(file: string, links: number): Found | undefined {
    const { top, blobs } = this.repository;
    const at = (place: Place | undefined): Found | undefined => place && { place, isLink: false };
    const via = (target: string): Found => ({
      place: this.find(target, links + 1)?.place,
      isLink: true,
    });
    if (file === top) return at({ path: top, stored: { kind: 'folder', id: this.rootTree } });
    if (file === path.dirname(file)) return at({ path: file, isForeign: true });

    const parent = this.find(path.dirname(file), links)?.place;
    if (!parent) return undefined;
    const own = path.join(parent.path, path.basename(file));
    if (own !== file) return this.find(own, links);
    const stored = this.treeOf(parent).get(path.basename(file));
    if (stored?.kind === 'submodule') return at({ path: file, isForeign: true });
    if (stored && this.kindOf(stored) === 'link')
      return via(path.resolve(parent.path, blobs.textOf(stored.id).text));
    if (stored) return at({ path: file, stored });

    const now = this.today.stat(file);
    if (!now) return undefined;
    // A disk that ignores case finds a file under another spelling.
    if (!now.isLink && now.realPath !== file) return this.find(now.realPath, links + 1);
    const place = parent.isForeign ? { path: file, isForeign: true } : this.unstored(file);
    if (!place || !now.isLink) return at(place);
    return now.kind === 'broken-link' ? { isLink: true } : via(now.realPath);
  }
}
