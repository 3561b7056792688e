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

  /** What `earlier` had is kept, since a view that is open will ask for it again. */
  constructor(disk: DiskSnapshot, earlier?: WatchList) {
    const { paths, folders } = disk.consulted();
    this.paths = new Set([...(earlier?.paths ?? []), ...paths]);
    this.listed = new Set([...(earlier?.listed ?? []), ...folders]);
    const parents = Array.from(this.paths, (each) => path.dirname(each));
    const chains = [...new Set([...parents, ...this.listed])].map((folder) =>
      ancestors({ path }, folder),
    );
    this.onTheWay = new Set(chains.flat());
    // Asked of another snapshot, so that watching adds nothing to what must be watched.
    const probe = disk.next();
    this.folders = new Set(
      chains.flatMap(
        (chain) => chain.find((folder) => probe.stat(folder)?.kind === 'folder') ?? [],
      ),
    );
  }

  /** `isNewOrGone` is false for a mere change of content, which a listing does not show. */
  concerns(changed: string, isNewOrGone: boolean): boolean {
    if (this.paths.has(changed)) return true;
    return isNewOrGone && (this.onTheWay.has(changed) || this.listed.has(path.dirname(changed)));
  }
}
