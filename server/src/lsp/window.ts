import path from 'node:path';
import {
  chainFolderAt,
  HARNESSES,
  isSamePlace,
  isWithin,
  type Choices,
  type History,
  type Host,
  type InputFile,
  type Inspection,
  type Readers,
  type Target,
} from '../core';
import { DiskSnapshot } from '../node/disk';
import { nodeHost } from '../node/host';
import { Buffers } from './buffers';
import { Root } from './root';

export interface Found {
  readonly root: string;
  readonly inspection: Inspection;
}

export interface FoundFile extends Found {
  readonly file: InputFile;
}

const isInstructionFile = (file: string): boolean =>
  HARNESSES.some((harness) => harness.isInstructionFile(path.basename(file)));

/** All that one editor window shows: its folders, its buffers, and the workspaces among them. */
export class Window {
  readonly buffers = new Buffers();
  disk = new DiskSnapshot();
  folders: readonly string[] = [];
  isUntrusted = false;
  private readonly roots = new Map<string, Root>();
  private choicesFor: (root: string) => Choices = () => ({});
  private found?: readonly Found[];

  constructor(
    private readonly reportBadChoice: (message: string) => void,
    private readonly historyOf: (target: Target) => History | undefined,
  ) {}

  choose(choicesFor: (root: string) => Choices): void {
    this.choicesFor = choicesFor;
    for (const root of this.roots.values()) root.choose(choicesFor(root.path));
    this.found = undefined;
  }

  /** After anything but a keystroke. */
  rereadDisk(): void {
    this.disk = this.disk.next();
    for (const root of this.roots.values()) root.forgetAll();
    this.found = undefined;
  }

  historyChanged(): void {
    this.found = undefined;
  }

  textChanged(file: string): void {
    const entry = this.disk.stat(file);
    // Typing in a tab whose file is gone brings the file back, which no read has recorded.
    if (!entry) return this.rereadDisk();
    const stale = [...this.roots.values()].filter((root) => root.forget(entry.realPath));
    if (stale.length > 0) this.found = undefined;
  }

  /** The same list until something that it depends on changes. */
  workspaces(): readonly Found[] {
    this.found ??= this.inspectAll();
    return this.found;
  }

  /** That workspace, with its harness started in the folder whose instructions govern the path. */
  startedAt(found: Found, given: string): Found {
    const { root, inspection } = found;
    const startedIn = chainFolderAt(inspection, given);
    if (startedIn === undefined) return found;
    return {
      root,
      inspection: this.rootAt(root).startedIn(this.hostOf(root), inspection, startedIn),
    };
  }

  /** The workspaces of the active harness, then those of any other that is used here. */
  private withRivals(): Found[] {
    const workspaces = this.workspaces();
    const roots = new Set(
      workspaces.flatMap(({ root, inspection }) => (inspection.rivals?.length ? root : [])),
    );
    const rivals = [...roots].flatMap((root) =>
      this.rootAt(root)
        .rivals(this.hostOf(root))
        .map((inspection) => ({ root, inspection })),
    );
    return [...workspaces, ...rivals];
  }

  /** Each of those, then the same as it is when started beside each of its files that is open. */
  launches(): Found[] {
    const workspaces = this.withRivals();
    const further = workspaces.flatMap((found) =>
      this.buffers.paths.flatMap((file) => {
        const launch = this.startedAt(found, file);
        return launch.inspection.assembly.files.some(({ path }) => path === file) ? launch : [];
      }),
    );
    const all = [...workspaces, ...further];
    return [...new Map(all.map((found) => [found.inspection, found])).values()];
  }

  readersIn(root: string): Readers | undefined {
    return this.rootAt(root).readers(this.hostOf(root));
  }

  /** The launch that considers this file, preferring one that sends it. */
  fileAt(given: string | undefined, among = this.workspaces()): FoundFile | undefined {
    if (given === undefined) return undefined;
    const launches = among.flatMap((found) => [...new Set([this.startedAt(found, given), found])]);
    const matching = (isSame: (host: Host, file: InputFile) => boolean): FoundFile[] =>
      launches.flatMap((found) => {
        const { host, assembly } = found.inspection;
        return assembly.files
          .filter((file) => isSame(host, file))
          .map((file) => ({ ...found, file }));
      });
    const named = matching((_, file) => file.path === given);
    const files =
      named.length > 0
        ? named
        : matching((host, file) => !!file.source && isSamePlace(host, file.path, given));
    return files.find(({ file }) => file.status !== 'not-loaded') ?? files[0];
  }

  /** The same, but under another harness if only that one sends it. */
  fileOfAnyAt(given: string | undefined): FoundFile | undefined {
    return this.fileAt(given, this.withRivals());
  }

  private rootAt(folder: string): Root {
    let root = this.roots.get(folder);
    if (!root) {
      root = new Root(folder, this.reportBadChoice, this.historyOf);
      root.choose(this.choicesFor(folder));
      this.roots.set(folder, root);
    }
    return root;
  }

  private hostOf(folder: string): Host {
    const untrustedRoot = this.isUntrusted ? folder : undefined;
    return { ...this.buffers.over(nodeHost(this.disk)), untrustedRoot };
  }

  private inspectRoot(root: string): Found[] {
    return this.rootAt(root)
      .inspections(this.hostOf(root))
      .map((inspection) => ({ root, inspection }));
  }

  private inspectAll(): Found[] {
    const found = this.folders.flatMap((folder) => this.inspectRoot(folder));
    // An instruction file opened on its own brings its folder along.
    for (const file of this.buffers.paths.filter(isInstructionFile)) {
      const isCovered = found.some(
        ({ root, inspection: { host, assembly } }) =>
          isWithin(host, root, file) ||
          assembly.files.some((each) => isSamePlace(host, each.path, file)),
      );
      if (!isCovered) found.push(...this.inspectRoot(path.dirname(file)));
    }
    // Nested folders of a multi-root window find the same workspaces.
    return found.filter(
      ({ inspection: { workspace } }, index) =>
        found.findIndex(({ inspection }) => inspection.workspace.folder === workspace.folder) ===
        index,
    );
  }
}
