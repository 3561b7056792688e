import { unnarrowed } from './choices';
import type { History } from '../analysis/history';
import type { Inspection } from '../analysis/rules';
import type { FileReader, Host } from '../base/files/host';
import { memoize } from '../base/memoize';
import { isSamePlace } from '../base/files/paths';
import type { InspectOptions, Rejection } from '../config/user-config';
import { isDetected, type Reader } from '../contract/harness';
import type { InputFile } from '../model/assembly';
import { findingsOf, type ReaderFindings } from './diagnostics';
import { FolderTree } from './folder-tree';
import { inspect, withHistory } from './inspect';
import {
  readerBeside,
  readersBelow,
  readersInOtherSessions,
  topReadersOf,
  type TopReaders,
} from './readers';

/** A result, with the real paths of the files that were read for it. */
interface Tracked<Value> {
  value: Value;
  readonly reads: ReadonlySet<string>;
}

function tracked<Value>(host: Host, compute: (host: Host) => Value): Tracked<Value> {
  const reads = new Set<string>();
  const files: FileReader = {
    stat: (path) => host.files.stat(path),
    list: host.files.list,
    open: (path) => host.files.open(path),
    read(path) {
      reads.add(host.files.stat(path)?.realPath ?? path);
      return host.files.read(path);
    },
  };
  return { value: compute({ ...host, files }), reads };
}

export const readerKey = memoize(({ harness, workspace, startedIn, session, isView }: Reader) =>
  [harness.id, workspace.folder, workspace.agent, startedIn, session, isView].join('\0'),
);

/** The same reader at the top, in its usual kind of session. */
const topOf = memoize(({ harness, harnesses, workspace, isFirst, isView }: Reader): Reader => ({
  harness,
  harnesses,
  workspace,
  isFirst,
  isView,
}));

/** What the gate knows of a reader without assembling its prompt again. */
export interface Footprint {
  /** Real paths. */
  readonly reads: ReadonlySet<string>;
  readonly isCut: boolean;
}

export interface FoundFile {
  readonly inspection: Inspection;
  readonly file: InputFile;
}

export interface FolderSources {
  /** The machine as it is now, unsaved text included. */
  readonly host: () => Host;
  /** One that is known already. */
  readonly tree?: FolderTree;
  /** Asked of readers at the top. Those below and in other sessions share their history. */
  readonly historyOf?: (reader: Reader) => History | undefined;
}

/**
 * One opened folder, with all its readers and their prompts. Diagnostics, fixes, views and commands
 * all start from this. It holds for one state of the disk; a keystroke redoes only what read that file.
 */
export class FolderModel {
  readonly tree: FolderTree;
  private top?: Tracked<TopReaders>;
  /** Each reader at the top, with those like it in other sessions and folders. */
  private readonly families = new Map<string, { basis: string; readers: readonly Reader[] }>();
  private readonly findings = new Map<
    string,
    Tracked<ReaderFindings> & Footprint & { history?: History }
  >();
  private readonly inspections = new Map<string, Tracked<Inspection> & Footprint>();
  private widened?: FolderModel;

  constructor(
    readonly options: InspectOptions,
    private readonly sources: FolderSources,
  ) {
    this.tree = sources.tree ?? new FolderTree(sources.host(), options.root);
  }

  get host(): Host {
    return this.sources.host();
  }

  /** The same folder as it really is: with every reader, whatever the flags say, and no trial limit. */
  get unnarrowed(): FolderModel {
    if (!this.widened) {
      const options = unnarrowed(this.options);
      this.widened = options
        ? new FolderModel(options, { host: this.sources.host, tree: this.tree })
        : this;
    }
    return this.widened;
  }

  get topReaders(): TopReaders {
    this.top ??= tracked(this.sources.host(), (host) =>
      topReadersOf(host, this.options, this.tree),
    );
    return this.top.value;
  }

  /** Every reader whose findings are reported. */
  get readers(): Reader[] {
    return this.topReaders.checked.flatMap((reader) => this.familyOf(reader));
  }

  /** With those of a harness that has a sign here, and that the project file leaves unchecked. */
  get everyReader(): Reader[] {
    const unchecked = this.topReaders.unused().filter(({ workspace }) => isDetected(workspace));
    return [...this.readers, ...unchecked.flatMap((reader) => this.familyOf(reader))];
  }

  private familyOf(reader: Reader): readonly Reader[] {
    const [top, key] = [this.inspect(reader), readerKey(reader)];
    // Typing changes who they are only through a setting or the project file.
    const basis = JSON.stringify([top.discovery.chain, top.choices, top.userConfig.ignore]);
    let known = this.families.get(key);
    if (known?.basis !== basis) {
      const readers = [reader, ...readersInOtherSessions(top), ...readersBelow(top, this.tree)];
      this.families.set(key, (known = { basis, readers }));
    }
    return known.readers;
  }

  /** Those whose findings rest on their history. For the others it is not worth its time. */
  get readersWithHistory(): Reader[] {
    return this.topReaders.checked.filter(
      (reader) => this.inspect(reader).discovery.caching.isReadEachTurn,
    );
  }

  /** The choices from outside the project file that cannot be honoured. */
  get rejections(): Rejection[] {
    const { checked, rejections } = this.topReaders;
    return [...rejections, ...checked.flatMap((reader) => this.inspect(reader).rejections)].filter(
      ({ origin }) => origin === 'flags' || origin === 'editor',
    );
  }

  inspect(reader: Reader): Inspection {
    const [key, history] = [readerKey(reader), this.historyOf(reader)];
    const known = this.inspections.get(key) ?? this.inspectAfresh(reader);
    this.inspections.set(key, known);
    if (known.value.history !== history) known.value = withHistory(known.value, history);
    return known.value;
  }

  /** The same for a reader whose prompt nobody is looking at, and so is not kept. */
  findingsOf(reader: Reader): ReaderFindings {
    const key = readerKey(reader);
    if (this.inspections.has(key)) return this.inspect(reader);
    if (!this.hasFindingsOf(reader)) {
      const { value, reads, isCut } = this.inspectAfresh(reader);
      this.findings.set(key, { value: findingsOf(value), reads, isCut, history: value.history });
    }
    return this.findings.get(key)?.value as ReaderFindings;
  }

  footprintOf(reader: Reader): Footprint {
    const key = readerKey(reader);
    this.findingsOf(reader);
    return (this.inspections.get(key) ?? this.findings.get(key)) as Footprint;
  }

  /** Whether they are at hand, for a host that must answer a keystroke first. */
  hasFindingsOf(reader: Reader): boolean {
    const key = readerKey(reader);
    const known = this.findings.get(key);
    return this.inspections.has(key) || (!!known && known.history === this.historyOf(reader));
  }

  private historyOf(reader: Reader): History | undefined {
    return this.sources.historyOf?.(topOf(reader));
  }

  private inspectAfresh(reader: Reader): Tracked<Inspection> & Footprint {
    const history = this.historyOf(reader);
    const { value, reads } = tracked(this.host, (host) =>
      inspect(host, this.options, reader, { history }),
    );
    const isCut = value.assembly.files.some(
      ({ status }) => status === 'truncated' || status === 'dropped',
    );
    return { value, reads, isCut };
  }

  /** That file's text has changed. Whether anything had read it. */
  forget(realPath: string): boolean {
    if (this.widened !== this) this.widened?.forget(realPath);
    const isEverything = this.top?.reads.has(realPath) === true;
    if (isEverything) {
      this.top = undefined;
      this.families.clear();
    }
    let isKnown = isEverything;
    for (const results of [this.inspections, this.findings]) {
      for (const [key, { reads }] of results) {
        if (isEverything || reads.has(realPath)) isKnown = results.delete(key);
      }
    }
    return isKnown;
  }

  /** The prompt of a reader at the top, when it is started beside that path instead. */
  beside(reader: Reader, path: string): Inspection {
    return this.inspect(readerBeside(this.inspect(reader), path));
  }

  /** The first of those readers that considers the file, preferring one that sends it. */
  fileAt(path: string, among: readonly Reader[]): FoundFile | undefined {
    const prompts = among.flatMap((reader) => [this.beside(reader, path), this.inspect(reader)]);
    const matching = (isSame: (host: Host, file: InputFile) => boolean): FoundFile[] =>
      prompts.flatMap((inspection) =>
        inspection.assembly.files
          .filter((file) => isSame(inspection.host, file))
          .map((file) => ({ inspection, file })),
      );
    const named = matching((_, file) => file.path === path);
    const found =
      named.length > 0
        ? named
        : matching((host, file) => !!file.source && isSamePlace(host, file.path, path));
    return found.find(({ file }) => file.status !== 'not-loaded') ?? found[0];
  }
}
