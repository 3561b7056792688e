import { readIfPossible, readText } from '../../base/files/read-text';
import type { Traced } from '../../base/text/traced';
import type { Exclusion, FileScope } from '../../model/assembly';
import type { Finding } from '../../model/finding';
import { byDesign, fault } from '../../model/input-file';
import { markedRootOf } from '../../toolkit/detection';
import { mentionFinder, type ImportVisit, type SourceFile } from '../../toolkit/imports';
import type { FileUse } from '../../toolkit/input-files';
import { trimmed } from '../../toolkit/sections';
import { backtickRegions } from './imports/backticks';
import { expandFlat, expandTree } from './imports/expand';
import { Importer } from './imports/importer';
import { MENTION } from './imports/mentions';
import { reportSwallowed } from './imports/missed';
import type { LaunchContext } from './launch';
import { NAME } from './locations';

/** A file's text as it is sent, with its imports in place. */
export interface LoadedFile {
  readonly path: string;
  readonly body: Traced;
}

const mentionsIn = mentionFinder(MENTION, backtickRegions);

/** Loads each file once, under the first name that leads to it, and keeps what became of all. */
export class Loader {
  readonly uses: FileUse[] = [];
  /** Those that were tried as memory, or imported. */
  readonly met: { readonly path: string }[] = [];
  private readonly visits: ImportVisit[] = [];
  private readonly importer: Importer;
  private readonly namesByRealPath = new Map<string, string>();

  constructor(private readonly context: LaunchContext) {
    const { host, settings } = context;
    this.importer = new Importer(host, {
      name: NAME,
      mentionsIn,
      rootOf: (folder) => markedRootOf(host, folder, settings.markers),
      resolvesLinks: true,
    });
  }

  get importFindings(): Finding[] {
    return this.importer.findingsIn(this.context.folder, this.visits);
  }

  load(paths: readonly string[], note: string, scope?: FileScope): LoadedFile[] {
    return paths.flatMap((path) => {
      const source = this.claim(path) && readText(this.context.host, path);
      if (!source) return [];
      if ('error' in source) return this.exclude(path, fault(source.error));
      return this.expand({ path, source }, { notes: [note], scope });
    });
  }

  exclude(path: string, exclusion: Exclusion): [] {
    this.uses.push({ path, source: readIfPossible(this.context.host, path), exclusion });
    return [];
  }

  private claim(path: string): boolean {
    const { host, shown } = this.context;
    const realPath = host.files.stat(path)?.realPath;
    if (realPath === undefined) return false;
    const first = this.namesByRealPath.get(realPath);
    if (first === undefined) {
      this.namesByRealPath.set(realPath, path);
      this.met.push({ path });
    } else if (first !== path) {
      this.exclude(path, byDesign(`it is the same file as ${shown(first)}, which is read once`));
    }
    return first === undefined;
  }

  private expand(file: SourceFile, ofTop: Pick<FileUse, 'notes' | 'scope'>): LoadedFile[] {
    const expand = this.context.settings.isFlat ? expandFlat : expandTree;
    const expansion = expand(this.importer, file);
    const body = trimmed(expansion.body);
    if (body.length === 0) return this.exclude(file.path, byDesign('it is blank'));
    const described = new Set<string>();
    for (const visit of expansion.visits) {
      if (described.has(visit.path)) continue;
      described.add(visit.path);
      reportSwallowed(this.importer, visit);
      this.visits.push(visit);
      this.met.push(visit);
      this.uses.push(visit.parent ? visit : { ...visit, ...ofTop });
    }
    return [{ path: file.path, body }];
  }
}
