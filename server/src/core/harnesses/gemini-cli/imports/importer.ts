import { ancestors, isReallyWithin, isWithin, mayFollow, NOT_FOLLOWED } from '../../../files/paths';
import { readText } from '../../../files/read-text';
import type { Finding, Severity } from '../../../finding';
import { MAX_FILE_BYTES, MAX_FILES, type Host, type SourceText } from '../../../host';
import { redact } from '../../../secrets';
import { abbreviate, formatNumber } from '../../../text/wording';
import { looksLikeFile, withoutPunctuation, type Mention } from './mentions';

export interface Opened {
  readonly path: string;
  readonly source: SourceText;
}

/** Where a fork's imports differ from those of its base. */
export interface Dialect {
  readonly name: string;
  readonly mentionsIn: (source: SourceText) => readonly Mention[];
  /** The root that imports may not leave, for a memory file in that folder. */
  readonly rootOf: (folder: string) => string | undefined;
  /** Whether a link that leads out of the root is refused too. */
  readonly resolvesLinks: boolean;
}

export interface Failure {
  /** Completes "@x is not imported: …". */
  readonly cause: string;
  /** What the harness writes into the prompt. Absent when the refusal is ours. */
  readonly error?: string;
}

const LONGEST_PATH = 4096;
/** Past this many findings, mentions that were never meant as files go unremarked. */
const MOST_REMARKS = 100;
const ESCAPE = 'Path traversal attempt';
const OVER_LIMIT = `Prompt Inspector follows at most ${formatNumber(MAX_FILES)} imports and ${MAX_FILE_BYTES / 2 ** 20} MiB of imported text, so this and later ones are shown as typed`;

/** Opens imports within one budget for the whole prompt, and keeps what went wrong. */
export class Importer {
  private readonly reported = new Map<string, Finding>();
  private attempts = 0;
  private characters = 0;
  private isSpent = false;

  constructor(
    readonly host: Host,
    readonly dialect: Dialect,
  ) {}

  get findings(): Finding[] {
    return [...this.reported.values()];
  }

  /** `undefined` once the budget is spent. */
  open(from: string, mention: Mention, root: string): Opened | Failure | undefined {
    if (this.isSpent) return undefined;
    if (++this.attempts > MAX_FILES || this.characters > MAX_FILE_BYTES) {
      this.isSpent = true;
      this.add(from, mention, 'warning', `${OVER_LIMIT}.`);
      return undefined;
    }
    const result = this.read(from, mention.written, root);
    if ('source' in result) this.characters += result.source.text.length;
    return result;
  }

  isMeantAsFile(from: string, { written }: Mention): boolean {
    return looksLikeFile(written) || this.isFile(from, withoutPunctuation(written));
  }

  /** `outcome` is a sentence that says what the model gets instead. */
  report(from: string, mention: Mention, cause: string, outcome: string): void {
    const name = abbreviate(redact(`@${mention.written}`), 80);
    if (this.isMeantAsFile(from, mention)) {
      this.add(from, mention, 'warning', `${name} is not imported: ${cause}. ${outcome}`);
    } else if (this.reported.size < MOST_REMARKS) {
      const advice = 'To keep it, put a backtick or a bracket right before the @.';
      const message = `${this.dialect.name} takes ${name} for an import, but ${cause}. ${outcome} ${advice}`;
      this.add(from, mention, 'information', message);
    }
  }

  private add(path: string, { span, written }: Mention, severity: Severity, message: string): void {
    const match = abbreviate(redact(written), 60);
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

  private read(from: string, written: string, root: string): Opened | Failure {
    const { host } = this;
    if (/^(?:file|https?):\/\//.test(written)) return { cause: 'it is a URL', error: ESCAPE };
    const path = this.targetOf(from, written);
    if (!isWithin(host, root, path)) return { cause: `it is outside ${root}`, error: ESCAPE };
    if (!mayFollow(host, from, path)) return { cause: NOT_FOLLOWED };
    if (this.dialect.resolvesLinks && !isReallyWithin(host, root, path)) {
      return { cause: `it is a link that leads out of ${root}`, error: ESCAPE };
    }

    const kind = host.files.stat(path)?.kind;
    if (kind === 'folder') {
      return { cause: 'it is a folder', error: 'EISDIR: illegal operation on a directory, read' };
    }
    const source = kind === 'broken-link' ? undefined : readText(host, path);
    if (!source) return this.missing(from, written, path);
    if ('text' in source) return { path, source };
    const isDenied = source.error.includes('permission denied');
    const error = isDenied ? `EACCES: permission denied, open '${path}'` : undefined;
    return { cause: source.error, error };
  }

  private missing(from: string, written: string, path: string): Failure {
    const { host } = this;
    const isBelowFile =
      written.length < LONGEST_PATH &&
      ancestors(host, path).some((each) => host.files.stat(each)?.kind === 'file');
    const code = isBelowFile ? 'ENOTDIR: not a directory' : 'ENOENT: no such file or directory';
    return {
      cause: this.isFile(from, withoutPunctuation(written))
        ? 'the punctuation after it counts as part of the path'
        : 'there is no such file',
      error: `${code}, access '${path}'`,
    };
  }
}
