import fs from 'node:fs';
import path from 'node:path';
import { mayBeRead } from '../core';
import type { ServerState } from './server-state';
import { WatchList } from './watch-list';
import type { Watch } from './watchers';

/** Each takes one of the system's watchers, unless the editor does the watching. */
const MAX_TREE_FOLDERS = 2000;

/** A folder or a link may lead to files that are read, whatever it is called. */
function mayHoldFiles(changed: string): boolean {
  try {
    return !fs.lstatSync(changed).isFile();
  } catch {
    return false;
  }
}

/** Watches what the state has read, and has it read again only for a change that could matter. */
export class DiskWatch {
  /** A listing is out of date in a way that only shows in a prompt that lists folders. */
  private isListingStale = false;
  private read?: WatchList;
  private searched?: WatchList;
  private watched: ReadonlySet<string> = new Set();
  private isReleased = false;

  constructor(
    private readonly state: ServerState,
    private readonly watch: Watch,
    private readonly onChange: () => void,
  ) {}

  /** `isNewOrGone` is false for a mere change of content, which a listing does not show. */
  changed(file: string, isNewOrGone: boolean): void {
    const { state, read, searched } = this;
    const concerns = (list: WatchList | undefined, isNamed: boolean): boolean =>
      !!list &&
      (list.hasPath(file, isNewOrGone) ||
        (isNewOrGone && list.isInListing(file) && (isNamed || mayHoldFiles(file))));
    const isAtTop = state.folders.includes(path.dirname(file));
    const isSearched = state.treeDependsOn(file);
    // Open documents lie over the search too, and a save changes nothing in it.
    if ((isNewOrGone || isSearched) && concerns(searched, isSearched)) state.rereadTree(file);
    else if (concerns(read, mayBeRead(path.basename(file), isAtTop))) state.rereadDisk();
    else {
      this.isListingStale ||= isNewOrGone && read?.isInListing(file) === true;
      return;
    }
    this.onChange();
  }

  /** Reads the disk again if a file that nobody reads has come or gone. */
  catchUp(): void {
    if (!this.isListingStale) return;
    this.isListingStale = false;
    this.state.rereadDisk();
    this.onChange();
  }

  /** Lets go of what nothing asks for any more, once a document or a folder is closed. */
  release(): void {
    this.isReleased = true;
  }

  update(): void {
    const { disk, treeDisk, folders } = this.state;
    const [isReadKnown, isSearchKnown] = [this.read?.covers(disk), this.searched?.covers(treeDisk)];
    if (isReadKnown && isSearchKnown && !this.isReleased) return;
    const read = new WatchList(disk, this.isReleased ? undefined : this.read);
    const searched = isSearchKnown && this.searched ? this.searched : new WatchList(treeDisk);
    const watched = new Set([...read.folders, ...[...searched.folders].slice(0, MAX_TREE_FOLDERS)]);
    const isWider = [...read.folders].some((folder) => !this.watched.has(folder));
    [this.read, this.searched, this.watched, this.isReleased] = [read, searched, watched, false];
    this.watch(watched, folders);
    // A file may have come between reading a new folder and starting to watch it.
    if (!isWider) return;
    this.state.rereadDisk();
    this.onChange();
  }
}
