import { byDesign } from '../../exclusion';
import { mayFollow, NOT_FOLLOWED, realPathOf, resolveUserPath } from '../../files/paths';
import { readIfPossible, readText } from '../../files/read-text';
import type { Finding } from '../../finding';
import { MAX_FILES, type Host, type SourceText } from '../../host';
import type { Span } from '../../text/spans';
import { abbreviate, formatNumber } from '../../text/wording';
import { isBlocked, linkTarget, MAX_BYTES, OUTSIDE, whyExcluded } from './admission';
import type { Candidate } from './candidates';
import type { Context, Unsent } from './context';
import { documentOf, isEmpty, type Reference } from './document';
import { isTextExtension } from './text-files';

const MAX_HOPS = 4;
const LONGEST_REFERENCE = 120;

/** A file that gets a heading of its own in the prompt. An import is one, after its importer. */
export interface Entry {
  readonly path: string;
  readonly realPath: string;
  readonly source: SourceText;
  /** The file that it is, or that leads to it. */
  readonly top: Candidate;
  readonly importer?: string;
  readonly links: { readonly span: Span; readonly target: string }[];
}

export interface Importer {
  /** The file, then its imports, depth first. `seen` has the real paths that are not read again. */
  expand(top: Candidate, source: SourceText, seen: Set<string>): Entry[];
  readonly unsent: readonly Unsent[];
  /** The real paths of the files whose import needs approval. */
  readonly blocked: ReadonlySet<string>;
  /** A failed import is no fault when its file arrives some other way. */
  findingsBeside(sent: ReadonlySet<string>): Finding[];
}

/** Tells a path that leads nowhere from a user name, a package, a decorator or a bundler's alias. */
function looksLikeFile({ path: paths }: Host, { path }: Reference): boolean {
  const extension = paths.extname(path);
  if (path.startsWith('/')) return extension === '.md';
  return /^(?:\.\.?|~)\//.test(path) || /^\.(?:md[cx]?|txt|json|ya?ml|toml)$/i.test(extension);
}

export function importerFor(context: Context): Importer {
  const { host } = context;
  const unsent: Unsent[] = [];
  // By place, since a file may be read for several nested folders.
  const failures = new Map<string, { finding: Finding; unlessSent?: string }>();
  const blocked = new Set<string>();
  let allowance = MAX_FILES;

  function fail({ path }: Entry, reference: Reference, cause: string, unlessSent?: string): void {
    const { span } = reference;
    const match = abbreviate(reference.path, LONGEST_REFERENCE);
    const message = `@${match} is not imported: ${cause}.`;
    // From the top it may well load, and that is where most people start.
    const severity =
      context.isExploring && blocked.has(unlessSent ?? '') ? 'information' : 'warning';
    failures.set(`${path}:${span.start}`, {
      finding: { code: 'broken-import', severity, path, span, message, match },
      unlessSent,
    });
  }

  /** The file, or why it cannot be had. */
  function read({ top }: Entry, target: string, hops: number): SourceText | string {
    const extension = host.path.extname(target);
    if (hops > MAX_HOPS) return `Claude Code stops after ${MAX_HOPS} imports in a chain`;
    if (isBlocked(context, top.scope, target)) {
      blocked.add(realPathOf(host, target));
      return `it is ${OUTSIDE}`;
    }
    if (extension && !isTextExtension(extension))
      return `Claude Code does not take ${extension} files for text`;
    const source = readText(host, target, MAX_BYTES) ?? { error: 'it no longer exists' };
    return 'error' in source ? source.error : source;
  }

  function follow(
    entry: Entry,
    reference: Reference,
    chain: readonly string[],
    seen: Set<string>,
  ): Entry[] {
    const { top, path: importer } = entry;
    const from = linkTarget(host, host.path.dirname(importer), importer) ?? importer;
    const path = resolveUserPath(host, host.path.dirname(from), reference.path);
    const isAllowed = mayFollow(host, importer, path);
    const found = isAllowed ? host.files.stat(path) : undefined;
    if (!found || found.kind === 'folder') {
      const cause = found ? 'it is a folder' : `${path} does not exist`;
      if (looksLikeFile(host, reference)) fail(entry, reference, isAllowed ? cause : NOT_FOLLOWED);
      return [];
    }
    const { realPath } = found;
    entry.links.push({ span: reference.span, target: path });
    if (chain.includes(realPath)) fail(entry, reference, 'the imports form a cycle');
    if (seen.has(realPath)) return [];
    const exclusion = whyExcluded(context, top.scope, path);
    if (exclusion) {
      unsent.push({ path, source: readIfPossible(host, path), exclusion });
      return [];
    }
    const source = read(entry, path, chain.length);
    if (typeof source === 'string') fail(entry, reference, source, realPath);
    else if (isEmpty(source))
      unsent.push({ path, source, exclusion: byDesign('it has no text to send') });
    else return visit({ path, realPath, source, top, importer, links: [] }, chain, seen);
    return [];
  }

  function visit(entry: Entry, above: readonly string[], seen: Set<string>): Entry[] {
    seen.add(entry.realPath);
    const chain = [...above, entry.realPath];
    const imported: Entry[][] = [];
    for (const reference of documentOf(entry.source).references) {
      if (--allowance < 0) {
        fail(entry, reference, `inspection stops at ${formatNumber(MAX_FILES)} references`);
        break;
      }
      imported.push(follow(entry, reference, chain, seen));
    }
    return [entry, ...imported.flat()];
  }

  return {
    expand(top, source, seen) {
      const { path } = top;
      return visit({ path, realPath: realPathOf(host, path), source, top, links: [] }, [], seen);
    },
    unsent,
    blocked,
    findingsBeside: (sent) =>
      [...failures.values()]
        .filter(({ unlessSent }) => unlessSent === undefined || !sent.has(unlessSent))
        .map(({ finding }) => finding),
  };
}
