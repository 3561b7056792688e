import path from 'node:path';
import {
  fileAt,
  FolderModel,
  FolderTree,
  HARNESSES,
  isSamePlace,
  isWithin,
  withRealPrompt,
  type FolderSources,
  type FoundFile,
  type Host,
  type Inspection,
  type InspectOptions,
  type Reader,
  type ShownPrompt,
} from '../core';
import { DiskSnapshot } from '../node/disk';
import { nodeHost } from '../node/host';
import { OpenDocuments } from './open-documents';

const isInstructionFile = (file: string): boolean =>
  HARNESSES.some((harness) => harness.isInstructionFile(path.basename(file)));

/** A log grows at every turn of a conversation, so it is looked at now and then, and never watched. */
const LOGS_LIFETIME_MS = 10_000;

/** All that one editor window has open: its documents, and a model of each of its folders. */
export class ServerState {
  readonly openDocuments = new OpenDocuments();
  /** What the harnesses read. */
  disk = new DiskSnapshot();
  /** What the search for working folders reads, which is far more and changes far less often. */
  treeDisk = new DiskSnapshot();
  folders: readonly string[] = [];
  isUntrusted = false;
  /** The harness and agent that the sidebar shows, which hovers and lenses then follow. */
  viewed?: Pick<Reader, 'harness' | 'workspace'>;
  /** Rises whenever an earlier answer may be out of date. */
  revision = 0;
  private readonly byRoot = new Map<string, FolderModel>();
  private readonly trees = new Map<string, FolderTree>();
  private hosts = new Map<string, Host>();
  private known?: readonly FolderModel[];
  private logDisk = new DiskSnapshot();
  private logs?: Host;

  constructor(
    private readonly optionsFor: (root: string) => InspectOptions,
    private readonly historyOf: FolderSources['historyOf'],
  ) {}

  /** After anything but a keystroke. */
  rereadDisk(): void {
    this.rereadLogs();
    this.disk = this.disk.next();
    this.startOver();
  }

  /** After a change of settings. */
  startOver(): void {
    this.byRoot.clear();
    this.changed();
  }

  /** Something that the search for working folders depends on has come, gone or changed there. */
  rereadTree(changed: string): void {
    this.treeDisk = this.treeDisk.nextBut(changed);
    this.trees.clear();
    this.rereadDisk();
  }

  /** A document has opened, closed or been saved. The search is redone only if it missed that file. */
  documentChanged(file: string): void {
    const [folder, name] = [path.dirname(file), path.basename(file)];
    const isKnown = (): boolean =>
      this.treeDisk.list(folder).some((each) => each.name === name) && !!this.disk.stat(file);
    this.rereadDisk();
    const isInside = this.folders.some((root) => isWithin({ path }, root, file));
    if (isInside && this.treeDependsOn(file) && !isKnown()) this.rereadTree(file);
  }

  treeDependsOn(file: string): boolean {
    return [...this.trees.values()].some((tree) => tree.dependsOn(path.basename(file)));
  }

  textChanged(file: string): void {
    const entry = this.disk.stat(file);
    // Typing in a tab whose file is gone brings the file back, which no read has recorded.
    if (!entry) return this.rereadDisk();
    const stale = [...this.byRoot.values()].filter((model) => model.forget(entry.realPath));
    if (stale.length > 0) this.changed();
  }

  changed(): void {
    this.revision++;
    this.hosts = new Map();
    this.known = undefined;
  }

  get models(): readonly FolderModel[] {
    if (this.known) return this.known;
    const models = this.folders.map((folder) => this.modelAt(folder));
    // An instruction file opened on its own brings its folder along.
    for (const file of this.openDocuments.paths.filter(isInstructionFile)) {
      if (!models.some((model) => covers(model, file)))
        models.push(this.modelAt(path.dirname(file)));
    }
    return (this.known = models);
  }

  /** The prompt that the file is shown in: one that sends it, and the sidebar's if it can be. */
  fileAt(file: string | undefined): (FoundFile & { model: FolderModel }) | undefined {
    const found = this.models.flatMap((model) => {
      const { shown, checked, unused } = model.topReaders;
      const isViewed = ({ harness, workspace }: Reader): boolean =>
        harness === this.viewed?.harness && workspace.agent === this.viewed.workspace.agent;
      const used = [...shown, ...checked];
      const viewed = this.viewed && (used.some(isViewed) ? used : unused()).filter(isViewed);
      const own = file === undefined ? undefined : model.fileAt(file, [...(viewed ?? []), ...used]);
      return own ? { ...own, model } : [];
    });
    return found.find((each) => each.file.status !== 'not-loaded') ?? found[0];
  }

  /** For a view: the inspection with the newest real prompt laid in. */
  shown(inspection: Inspection): ShownPrompt {
    if (!this.logs || Date.now() - this.logs.now.getTime() > LOGS_LIFETIME_MS) {
      this.logs = nodeHost((this.logDisk = this.logDisk.next()));
    }
    return withRealPrompt(inspection, this.logs);
  }

  rereadLogs(): void {
    this.logs = undefined;
  }

  /** The same as `fileAt`, for a view. */
  shownFileAt(
    path: string | undefined,
  ): (FoundFile & { model: FolderModel; shown: ShownPrompt }) | undefined {
    const found = this.fileAt(path);
    if (!found) return undefined;
    const shown = this.shown(found.inspection);
    return { ...found, shown, file: fileAt(shown.assembly, found.file.path) ?? found.file };
  }

  /** The machine with every open document saved, as that folder may see it. */
  hostAt(root: string): Host {
    const host = this.hosts.get(root) ?? this.hostOver(this.disk, root);
    this.hosts.set(root, host);
    return host;
  }

  private modelAt(root: string): FolderModel {
    const known = this.byRoot.get(root);
    if (known) return known;
    const isOpened = this.folders.includes(root);
    // Only a document that was never saved adds anything to the search.
    const isNew = (file: string): boolean =>
      isWithin({ path }, root, file) && !this.disk.stat(file);
    const disk = isOpened ? this.treeDisk : this.disk;
    const tree = this.trees.get(root) ?? new FolderTree(this.hostOver(disk, root, isNew), root);
    if (isOpened) this.trees.set(root, tree);
    const host = (): Host => this.hostAt(root);
    const model = new FolderModel(this.optionsFor(root), { host, tree, historyOf: this.historyOf });
    this.byRoot.set(root, model);
    return model;
  }

  private hostOver(disk: DiskSnapshot, root: string, isWanted?: (file: string) => boolean): Host {
    const untrustedRoot = this.isUntrusted ? root : undefined;
    return { untrustedRoot, ...this.openDocuments.over(nodeHost(disk), isWanted) };
  }
}

const covers = (model: FolderModel, file: string): boolean =>
  model.topReaders.checked.some((reader) => {
    const { host, assembly } = model.inspect(reader);
    return (
      isWithin(host, model.options.root, file) ||
      assembly.files.some((each) => isSamePlace(host, each.path, file))
    );
  });
