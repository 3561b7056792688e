import type { Draft } from '../../drafts';
import { displayPath, realPathOf } from '../../files/paths';
import { readIfPossible, readText } from '../../files/read-text';
import type { Host } from '../../host';
import type { Exclusion } from '../../model';
import type { Traced } from '../../text/traced';
import { trimmed } from './entry';
import { NAME } from './identity';
import { backtickRegions } from './imports/backticks';
import { expandFlat, expandTree } from './imports/expand';
import { Importer, type Opened } from './imports/importer';
import { mentionFinder } from './imports/mentions';
import { reportMissed } from './imports/missed';
import { rootOf } from './locations';
import type { SetUp } from './set-up';

export type Scope = 'user' | 'private memory' | 'extension' | 'project' | 'on demand';

/** A file's text as it is sent, with its imports in place. */
export interface Entry {
  readonly path: string;
  readonly body: Traced;
}

const mentionsIn = mentionFinder(backtickRegions);

/** Loads each file once, under the first name that leads to it, and keeps what became of all. */
export class Loader {
  readonly drafts: Draft[] = [];
  readonly importer: Importer;
  private readonly namesByRealPath = new Map<string, string>();
  private readonly imported = new Set<string>();

  constructor(
    private readonly host: Host,
    private readonly setUp: SetUp,
  ) {
    this.importer = new Importer(host, {
      name: NAME,
      mentionsIn,
      rootOf: (folder) => rootOf(host, folder, setUp.settings.markers),
      resolvesLinks: true,
    });
  }

  load(paths: readonly string[], scope: Scope): Entry[] {
    return paths.flatMap((path) => {
      const source = this.claim(path) && readText(this.host, path);
      if (!source) return [];
      if ('text' in source) return this.expand({ path, source }, scope);
      this.exclude(path, { reason: source.error, isFault: true });
      return [];
    });
  }

  exclude(path: string, exclusion: Exclusion): void {
    const source = readIfPossible(this.host, path);
    this.drafts.push({ ...this.identify(path), source, exclusion });
  }

  /** Whether it was loaded or imported: under that name, through a link, or in another case. */
  hasMet(path: string): boolean {
    const realPath = realPathOf(this.host, path);
    return this.namesByRealPath.has(realPath) || this.imported.has(realPath);
  }

  identify(path: string): Draft {
    return { path, title: displayPath(this.host, this.setUp.folder, path), role: 'instructions' };
  }

  private claim(path: string): boolean {
    const realPath = this.host.files.stat(path)?.realPath;
    if (realPath === undefined) return false;
    const first = this.namesByRealPath.get(realPath);
    if (first === undefined) this.namesByRealPath.set(realPath, path);
    else if (first !== path) {
      const reason = `it is the same file as ${this.identify(first).title}, which is read once`;
      this.exclude(path, { reason, isFault: false });
    }
    return first === undefined;
  }

  private expand(file: Opened, scope: Scope): Entry[] {
    const expand = this.setUp.settings.isFlat ? expandFlat : expandTree;
    const expansion = expand(this.importer, file);
    const body = trimmed(expansion.body);
    if (body.length === 0) {
      this.exclude(file.path, { reason: 'it is blank', isFault: false });
      return [];
    }
    const described = new Set<string>();
    for (const visit of expansion.visits) {
      if (described.has(visit.path)) continue;
      described.add(visit.path);
      this.imported.add(realPathOf(this.host, visit.path));
      reportMissed(this.importer, visit);
      this.drafts.push({
        ...this.identify(visit.path),
        ...visit,
        notes: visit.parent ? undefined : [scope],
        causes: mentionsIn(visit.source).map(({ span }) => ({ span, reason: 'markup' })),
      });
    }
    return [{ path: file.path, body }];
  }
}
