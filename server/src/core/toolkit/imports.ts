// Puts files in the place of their `@path`. What counts as one, and what is refused, is the harness's.
import { MAX_FILE_BYTES, MAX_FILES } from '../base/files/host';
import { memoize } from '../base/memoize';
import { redact } from '../base/syntax/secrets';
import type { SourceText } from '../base/text/source';
import { indexAfter, matchSpans, type Span } from '../base/text/spans';
import { fromSource, generated, importedFrom, type Traced } from '../base/text/traced';
import { abbreviate } from '../base/syntax/abbreviate';
import type { Omission } from '../model/assembly';
import type { Finding } from '../model/finding';

const MAX_QUOTED_LENGTH = 120;

/** An `@path` that the harness takes for an import. */
export interface Mention {
  /** With the `@`. */
  readonly span: Span;
  /** Without it. */
  readonly written: string;
}

export interface SourceFile {
  readonly path: string;
  readonly source: SourceText;
}

/** One reading of a file, which serves as a `FileUse`. A file that is imported twice has two. */
export interface ImportVisit extends SourceFile {
  readonly parent?: string;
  readonly links: { readonly span: Span; readonly target: string }[];
  /** Its front matter, if that is removed, and the mentions that were replaced. */
  readonly causes: Omission[];
}

export interface Expansion {
  readonly body: Traced;
  /** The top file first, then its imports in the order in which they are met. */
  readonly visits: readonly ImportVisit[];
}

interface RefusedImport {
  /** The file, if it exists, so that the mention still links to it. */
  readonly path?: string;
  /** What the harness writes in the mention's place. Without it, the mention stays. */
  readonly replacement?: string;
}

export interface ImportDialect {
  readonly mentionsIn: (source: SourceText) => readonly Mention[];
  /**
   * Opens or refuses a mention in the file `from`, and reports what is wrong with it. `chain` runs
   * from the top file to that one. `undefined` leaves the rest of the file as it was typed.
   */
  follow(
    from: string,
    mention: Mention,
    chain: readonly string[],
  ): SourceFile | RefusedImport | undefined;
  /** What an imported file's text becomes. By default it goes between two comments that name it. */
  readonly wrap?: (body: Traced, file: SourceFile, mention: Mention) => Traced;
  /** True when the `@path` stays, and what it brings comes after it. */
  readonly keepsMentions?: boolean;
}

/** Our own limit for one prompt. Five levels of files that each import many would never finish. */
export class ImportBudget {
  private attempts = 0;
  private characters = 0;

  /** Counts one more import. False once there is no room for it. */
  take(): boolean {
    return ++this.attempts <= MAX_FILES && this.characters <= MAX_FILE_BYTES;
  }

  charge({ text }: SourceText): void {
    this.characters += text.length;
  }
}

/** Finds the matches of `pattern` outside what `codeRegions` takes for code. */
export const mentionFinder = (
  pattern: RegExp,
  codeRegions: (text: string) => Span[],
  isPath: (written: string) => boolean = () => true,
): ((source: SourceText) => Mention[]) =>
  memoize(({ text }: SourceText) => {
    const spans = text.includes('@') ? matchSpans(text, pattern) : [];
    const code = spans.length > 0 ? codeRegions(text) : [];
    return spans
      .filter(({ start }) => start < (code[indexAfter(code, start)]?.start ?? Infinity))
      .map((span) => ({ span, written: text.slice(span.start + 1, span.end) }))
      .filter(({ written }) => isPath(written));
  });

/**
 * The warning for a mention in the file `from`. `cause` completes "@x is not imported: …", and may
 * name `target`, the path that the mention resolves to.
 */
export function notImported(
  from: string,
  { span, written }: Mention,
  cause: string,
  target?: string,
): Finding {
  const redacted = redact(written);
  const match = abbreviate(redacted, MAX_QUOTED_LENGTH);
  // Resolving takes a slash out of "://", and then `redact` would miss a password in the address.
  const safeCause = target && redacted !== written ? cause.replace(target, () => match) : cause;
  const message = `@${match} is not imported: ${redact(safeCause)}.`;
  return { code: 'broken-import', severity: 'warning', path: from, span, message, match };
}

const betweenComments = (body: Traced, _file: SourceFile, { written }: Mention): Traced => [
  ...generated(`<!-- Imported from: ${written} -->\n`),
  ...body,
  ...generated(`\n<!-- End of import from: ${written} -->`),
];

/** The file from `bodyStart` on, with the text of each import. */
export function expandImports(dialect: ImportDialect, top: SourceFile, bodyStart = 0): Expansion {
  const { wrap = betweenComments, keepsMentions } = dialect;
  const visits: ImportVisit[] = [];

  function expand({ path, source }: SourceFile, above: readonly string[], start = 0): Traced {
    const causes: Omission[] = [{ span: { start: 0, end: start }, reason: 'markup' }];
    const visit: ImportVisit = { path, source, parent: above.at(-1), links: [], causes };
    visits.push(visit);
    const chain = [...above, path];
    const parts: Traced[] = [];
    for (const mention of dialect.mentionsIn(source)) {
      const { span } = mention;
      if (span.start < start) continue;
      const target = dialect.follow(path, mention, chain);
      if (!target) break;
      if (target.path !== undefined) visit.links.push({ span, target: target.path });
      const replacement =
        'source' in target
          ? wrap(importedFrom(target.path, expand(target, chain)), target, mention)
          : generated(target.replacement ?? '');
      if (replacement.length === 0) continue;
      const end = keepsMentions ? span.end : span.start;
      parts.push(fromSource(source.text, { start, end }), replacement);
      if (!keepsMentions) causes.push({ span, reason: 'markup' });
      start = span.end;
    }
    return [...parts.flat(), ...fromSource(source.text, { start, end: source.text.length })];
  }

  return { body: expand(top, [], bodyStart), visits };
}

/** The same for a file in which the harness follows no import. */
export const withoutImports = (file: SourceFile, bodyStart = 0): Expansion =>
  expandImports({ mentionsIn: () => [], follow: () => undefined }, file, bodyStart);
