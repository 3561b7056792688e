import { isWithin, mayFollow, NOT_FOLLOWED, samePath } from '../../files/paths';
import { readText } from '../../files/read-text';
import type { Finding } from '../../finding';
import { MAX_FILE_BYTES, MAX_FILES, type Host, type SourceText } from '../../host';
import { placeholder } from '../../prompt';
import type { Span } from '../../text/spans';
import { fromSource, generated, importedFrom, type Traced } from '../../text/traced';
import { abbreviate, formatNumber } from '../../text/wording';
import { referencesIn, type Reference } from './references';

const MAX_HOPS = 5;
const LONGEST_REFERENCE = 120;

/** Qoder puts a one-line comment in a failed import's place. Its wording was never seen. */
const FAILURE_COMMENT = `<!-- ${placeholder('Qoder', [{ kind: 'builtin', zone: 'unknown', title: 'Import failure' }])} -->`;

/** One reading of a file. A file that is imported twice has two. */
export interface Visit {
  readonly path: string;
  readonly source: SourceText;
  readonly parent?: string;
  /** Its front matter, if that is removed, and the references that were replaced. */
  readonly markup: Span[];
  readonly links: { readonly span: Span; readonly target: string }[];
}

export interface Expansion {
  readonly text: Traced;
  /** The top file first, then its imports in the order in which they are met. */
  readonly visits: readonly Visit[];
  readonly findings: readonly Finding[];
}

export interface TopFile {
  readonly path: string;
  readonly source: SourceText;
  readonly bodyStart: number;
  /** The folder that imports may not leave, if there is one. */
  readonly confinedTo?: string;
}

/** What is left of our own limits. Five levels of files that each import many would never finish. */
export interface Allowance {
  imports: number;
  characters: number;
}

export const fullAllowance = (): Allowance => ({ imports: MAX_FILES, characters: MAX_FILE_BYTES });

const isSpent = ({ imports, characters }: Allowance): boolean => imports < 0 || characters < 0;

function whyMissing({ written }: Reference, target: string): string {
  return written.startsWith('~/')
    ? 'Qoder does not expand "~", so it finds no such file'
    : `${target} does not exist`;
}

/** Puts each imported file in the place of its reference, between Qoder's two markers. */
export function expandImports(host: Host, top: TopFile, allowance: Allowance): Expansion {
  const visits: Visit[] = [];
  const findings: Finding[] = [];

  function report({ path }: Visit, { span, written }: Reference, cause: string): void {
    const match = abbreviate(written, LONGEST_REFERENCE);
    const message = `@${match} is not imported: ${cause}.`;
    findings.push({ code: 'broken-import', severity: 'warning', path, span, message, match });
  }

  /** The file, or why it cannot be had. */
  function open(from: string, reference: Reference, target: string): SourceText | string {
    if (top.confinedTo !== undefined && !isWithin(host, top.confinedTo, target))
      return `${target} is outside the project, and is blocked unless security.enableAllExternalImports is true`;
    if (!mayFollow(host, from, target)) return NOT_FOLLOWED;
    const read = readText(host, target) ?? { error: whyMissing(reference, target) };
    return 'error' in read ? read.error : read;
  }

  /** What takes the reference's place; `undefined` when it stays as text. */
  function follow(
    visit: Visit,
    reference: Reference,
    chain: readonly string[],
  ): Traced | undefined {
    const { span, written } = reference;
    const target = host.path.resolve(host.path.dirname(visit.path), written);
    const source = open(visit.path, reference, target);
    if (typeof source !== 'string') visit.links.push({ span, target });
    if (chain.length > MAX_HOPS) {
      report(
        visit,
        reference,
        `Qoder stops after ${MAX_HOPS} imports in a chain, and sends this one as text`,
      );
      return undefined;
    }
    if (typeof source === 'string' || chain.some((link) => samePath(host, link, target))) {
      report(visit, reference, typeof source === 'string' ? source : 'the imports form a cycle');
      return generated(FAILURE_COMMENT);
    }
    allowance.characters -= source.text.length;
    const text = expand({ path: target, source, parent: visit.path }, 0, [...chain, target]);
    return [
      ...generated(`<!-- Imported from: ${written} -->\n`),
      ...importedFrom(target, text),
      ...generated(`\n<!-- End of import from: ${written} -->`),
    ];
  }

  function expand(
    file: Omit<Visit, 'markup' | 'links'>,
    bodyStart: number,
    chain: readonly string[],
  ): Traced {
    const { text } = file.source;
    const visit: Visit = { ...file, markup: [{ start: 0, end: bodyStart }], links: [] };
    visits.push(visit);
    const parts: Traced[] = [];
    let start = bodyStart;
    for (const reference of referencesIn(file.source)) {
      if (reference.span.start < bodyStart) continue;
      allowance.imports--;
      if (isSpent(allowance)) {
        const limits = `${formatNumber(MAX_FILES)} imports or ${formatNumber(MAX_FILE_BYTES)} imported characters`;
        report(visit, reference, `inspection stops at ${limits}, so the rest are shown as text`);
        break;
      }
      const replacement = follow(visit, reference, chain);
      if (!replacement) continue;
      parts.push(fromSource(text, { start, end: reference.span.start }), replacement);
      visit.markup.push(reference.span);
      start = reference.span.end;
    }
    return [...parts.flat(), ...fromSource(text, { start, end: text.length })];
  }

  const text = expand({ path: top.path, source: top.source }, top.bodyStart, [top.path]);
  return { text, visits, findings };
}
