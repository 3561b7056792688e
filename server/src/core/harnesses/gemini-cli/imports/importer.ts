import { MAX_FILE_BYTES, MAX_FILES, type Host } from '../../../base/files/host';
import {
  ancestors,
  isReallyWithin,
  isWithin,
  mayFollow,
  NOT_FOLLOWED,
} from '../../../base/files/paths';
import { readText } from '../../../base/files/read-text';
import type { SourceText } from '../../../base/text/source';
import { abbreviate } from '../../../base/syntax/abbreviate';
import { formatNumber } from '../../../base/text/wording';
import type { Finding, Severity } from '../../../model/finding';
import { ImportBudget, type Mention, type SourceFile } from '../../../toolkit/imports';
import { withMissedImports, type ImportingFile } from '../../../toolkit/missed-imports';
import { looksLikeFile, withoutPunctuation } from './mentions';

/** Where a fork's imports differ from those of its base. */
interface Variant {
  readonly name: string;
  readonly mentionsIn: (source: SourceText) => readonly Mention[];
  /** The root that imports may not leave, for a memory file in that folder. */
  readonly rootOf: (folder: string) => string | undefined;
  /** Whether a link that leads out of the root is refused too. */
  readonly resolvesLinks: boolean;
}

interface Failure {
  /** Completes "@x is not imported: …". */
  readonly cause: string;
  /** What the harness writes into the prompt. Absent when the refusal is ours. */
  readonly error?: string;
}

const MAX_PATH_LENGTH = 4096;
/** Past this many findings, mentions that were never meant as files go unremarked. */
const MAX_REMARKS = 100;
export const AS_TYPED = 'The model gets it as typed.';
const ESCAPE = 'Path traversal attempt';
const OVER_LIMIT = `Prompt Inspector follows at most ${formatNumber(MAX_FILES)} imports and ${MAX_FILE_BYTES / 2 ** 20} MiB of imported text, so this and later ones are shown as typed`;

/** Opens imports within one budget for the whole prompt, and keeps what went wrong. */
export class Importer {
  private readonly reported = new Map<string, Finding>();
  private readonly budget = new ImportBudget();
  private isSpent = false;

  constructor(
    readonly host: Host,
    readonly variant: Variant,
  ) {}

  /** `visits` are the files in which imports were followed. */
  findingsIn(folder: string, visits: readonly ImportingFile[]): Finding[] {
    return withMissedImports({ host: this.host, folder }, visits, [...this.reported.values()]);
  }

  /** `undefined` once the budget is spent. */
  open(from: string, mention: Mention, root: string): SourceFile | Failure | undefined {
    if (this.isSpent) return undefined;
    if (!this.budget.take()) {
      this.isSpent = true;
      this.add(from, mention, 'warning', `${OVER_LIMIT}.`);
      return undefined;
    }
    const result = this.read(from, mention.written, root);
    if ('source' in result) this.budget.charge(result.source);
    return result;
  }

  isMeantAsFile(from: string, { written }: Mention): boolean {
    return looksLikeFile(written) || this.isFile(from, withoutPunctuation(written));
  }

  /** `outcome` is a sentence that says what the model gets instead. */
  report(from: string, mention: Mention, cause: string, outcome: string): void {
    const name = abbreviate(`@${mention.written}`, 80);
    if (this.isMeantAsFile(from, mention)) {
      this.add(from, mention, 'warning', `${name} is not imported: ${cause}. ${outcome}`);
    } else if (this.reported.size < MAX_REMARKS) {
      const advice = 'To keep it, put a backtick or a bracket right before the @.';
      const message = `${this.variant.name} takes ${name} for an import, but ${cause}. ${outcome} ${advice}`;
      this.add(from, mention, 'information', message);
    }
  }

  private add(path: string, { span, written }: Mention, severity: Severity, message: string): void {
    const match = abbreviate(written, 60);
    const finding: Finding = { code: 'broken-import', severity, path, span, message, match };
    this.reported.set(`${span.start}:${path}`, finding);
  }

  private targetOf(from: string, written: string): string {
    return this.host.path.resolve(this.host.path.dirname(from), written);
  }

  private isFile(from: string, written: string): boolean {
    const path = this.targetOf(from, written);
    return mayFollow(this.host, from, path) && this.host.files.stat(path)?.kind === 'file';
  }

  private read(from: string, written: string, root: string): SourceFile | Failure {
    const { host } = this;
    if (/^(?:file|https?):\/\//.test(written)) return { cause: 'it is a URL', error: ESCAPE };
    const path = this.targetOf(from, written);
    if (!isWithin(host, root, path)) return { cause: `it is outside ${root}`, error: ESCAPE };
    if (!mayFollow(host, from, path)) return { cause: NOT_FOLLOWED };
    if (this.variant.resolvesLinks && !isReallyWithin(host, root, path)) {
      return { cause: `it is a link that leads out of ${root}`, error: ESCAPE };
    }

    const kind = host.files.stat(path)?.kind;
    if (kind === 'folder') {
      return { cause: 'it is a folder', error: 'EISDIR: illegal operation on a directory, read' };
    }
    const source = kind === 'broken-link' ? undefined : readText(host, path);
    if (!source) return this.missing(written, path);
    if ('text' in source) return { path, source };
    const isDenied = source.error.includes('permission denied');
    const error = isDenied ? `EACCES: permission denied, open '${path}'` : undefined;
    return { cause: source.error, error };
  }

  private missing(written: string, path: string): Failure {
    const { host } = this;
    const isBelowFile =
      written.length < MAX_PATH_LENGTH &&
      ancestors(host, path).some((each) => host.files.stat(each)?.kind === 'file');
    const code = isBelowFile ? 'ENOTDIR: not a directory' : 'ENOENT: no such file or directory';
    return {
      cause: 'there is no such file',
      error: `${code}, access '${path}'`,
    };
  }
}
