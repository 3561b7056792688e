import path from 'node:path';
import { ancestors } from '../core';
import type { DiskSnapshot } from '../node/disk';

/** What a snapshot depends on: every path that was tried, present or not. */
export class WatchList {
  /** The folders to watch. For a path that is absent, that is the nearest one that exists. */
  readonly folders: ReadonlySet<string>;
  private readonly paths: ReadonlySet<string>;
  private readonly listed: ReadonlySet<string>;
  private readonly onTheWay: ReadonlySet<string>;
  private readonly size: number;

  /** What `earlier` had is kept, since a view that is open will ask for it again. */
  constructor(
    private readonly disk: DiskSnapshot,
    earlier?: WatchList,
  ) {
    const { paths, folders, filled } = disk.consulted();
    this.size = disk.size;
    this.paths = new Set([...(earlier?.paths ?? []), ...paths]);
    this.listed = new Set([...(earlier?.listed ?? []), ...folders]);
    const wanted = new Set([
      ...Array.from(this.paths, (each) => path.dirname(each)),
      ...this.listed,
    ]);
    const chains = [...wanted].map((folder) => ancestors({ path }, folder));
    this.onTheWay = new Set(chains.flat());
    // Asked of another snapshot, so that watching adds nothing to what must be watched.
    const probe = disk.next();
    const exists = (folder: string): boolean =>
      filled.has(folder) || probe.stat(folder)?.kind === 'folder';
    this.folders = new Set(chains.flatMap((chain) => chain.find(exists) ?? []));
  }

  /** Whether nothing more has been asked of that snapshot since. */
  covers(disk: DiskSnapshot): boolean {
    return disk === this.disk && disk.size === this.size;
  }

  /** Whether that very path was asked about, or is a folder on the way to one that has come or gone. */
  hasPath(changed: string, isNewOrGone: boolean): boolean {
    return this.paths.has(changed) || (isNewOrGone && this.onTheWay.has(changed));
  }

  isInListing(changed: string): boolean {
    return this.listed.has(path.dirname(changed));
  }
}
