import { MAX_FILES, type Host } from '../../base/files/host';
import { mayFollow, NOT_FOLLOWED, realPathOf, resolveUserPath } from '../../base/files/paths';
import { readIfPossible, readText } from '../../base/files/read-text';
import type { SourceText } from '../../base/text/source';
import { FILE_START } from '../../base/text/spans';
import { formatNumber } from '../../base/text/wording';
import type { Finding } from '../../model/finding';
import { byDesign } from '../../model/input-file';
import {
  ImportBudget,
  notImported,
  type ImportVisit,
  type Mention,
  type SourceFile,
} from '../../toolkit/imports';
import type { FileUse } from '../../toolkit/input-files';
import type { ImportSyntax } from '../../toolkit/missed-imports';
import { isBlocked, linkTarget, MAX_BYTES, OUTSIDE, whyExcluded, whyNotText } from './admission';
import type { Candidate } from './candidates';
import { documentOf, isEmpty } from './document';
import type { LaunchContext } from './launch';

const MAX_HOPS = 4;

/** A linked file's paths start from where it really is. */
const baseOf = (host: Host, path: string): string =>
  host.path.dirname(linkTarget(host, host.path.dirname(path), path) ?? path);

export const IMPORT_SYNTAX: ImportSyntax = { escapesSpaces: true, baseOf };

/** A file that gets a heading of its own in the prompt. An import is one, after its importer. */
export interface LoadedFile extends SourceFile {
  readonly realPath: string;
  /** The file that it is, or that leads to it. */
  readonly top: Candidate;
  readonly importer?: string;
  readonly links: ImportVisit['links'];
}

interface Importer {
  /** The file, then its imports, depth first. `seen` has the real paths that are not read again. */
  expand(top: Candidate, source: SourceText, seen: Set<string>): LoadedFile[];
  readonly unsent: readonly FileUse[];
  /** The real paths of the files whose import needs approval. */
  readonly blocked: ReadonlySet<string>;
  /** A failed import is no fault when its file arrives some other way. */
  findingsBeside(sent: ReadonlySet<string>): Finding[];
}

/** Tells a path that leads nowhere from a user name, a package, a decorator or a bundler's alias. */
function looksLikeFile({ path: paths }: Host, { written: path }: Mention): boolean {
  const extension = paths.extname(path);
  if (path.startsWith('/')) return extension === '.md';
  return /^(?:\.\.?|~)\//.test(path) || /^\.(?:md[cx]?|txt|json|ya?ml|toml)$/i.test(extension);
}

/** Only information, since no change to the repository gives the approval. */
const awaitingApproval = (finding: Finding, target: string): Finding => ({
  ...finding,
  severity: 'information',
  cause: {
    key: `approval ${finding.path}`,
    item: { path: target, span: FILE_START, title: `@${finding.match}` },
    describe: (titles) => `${titles} are not imported: they are ${OUTSIDE}.`,
  },
});

export function importerFor(context: LaunchContext): Importer {
  const { host } = context;
  const unsent: FileUse[] = [];
  // By place, since a file may be read for several nested folders.
  const failures = new Map<string, { finding: Finding; unlessSent?: string }>();
  const blocked = new Set<string>();
  const budget = new ImportBudget();

  function fail(
    { path }: LoadedFile,
    mention: Mention,
    cause: string,
    { target, unlessSent }: { target?: string; unlessSent?: string } = {},
  ): void {
    const finding = notImported(path, mention, cause, target);
    const isBlockedFile = unlessSent !== undefined && blocked.has(unlessSent);
    failures.set(`${path}:${mention.span.start}`, {
      finding: isBlockedFile ? awaitingApproval(finding, unlessSent) : finding,
      unlessSent,
    });
  }

  /** The file, or why it cannot be had. */
  function read({ top }: LoadedFile, target: string, hops: number): SourceText | string {
    if (hops > MAX_HOPS) return `Claude Code stops after ${MAX_HOPS} imports in a chain`;
    if (isBlocked(context, top.scope, target)) {
      blocked.add(realPathOf(host, target));
      return `it is ${OUTSIDE}`;
    }
    const notText = whyNotText(host, target);
    if (notText) return notText;
    const source = readText(host, target, MAX_BYTES) ?? { error: 'it no longer exists' };
    return 'error' in source ? source.error : source;
  }

  function follow(
    loaded: LoadedFile,
    mention: Mention,
    chain: readonly string[],
    seen: Set<string>,
  ): LoadedFile[] {
    const { top, path: importer } = loaded;
    const path = resolveUserPath(host, baseOf(host, importer), mention.written);
    const isAllowed = mayFollow(host, importer, path);
    const found = isAllowed ? host.files.stat(path) : undefined;
    if (!found || found.kind === 'folder') {
      const cause = found ? 'it is a folder' : `${path} does not exist`;
      if (looksLikeFile(host, mention))
        fail(loaded, mention, isAllowed ? cause : NOT_FOLLOWED, { target: path });
      return [];
    }
    const { realPath } = found;
    loaded.links.push({ span: mention.span, target: path });
    if (chain.includes(realPath)) fail(loaded, mention, 'the imports form a cycle');
    if (seen.has(realPath)) return [];
    const exclusion = whyExcluded(context, top.scope, path);
    if (exclusion) {
      unsent.push({ path, source: readIfPossible(host, path), exclusion });
      return [];
    }
    const source = read(loaded, path, chain.length);
    if (typeof source === 'string') fail(loaded, mention, source, { unlessSent: realPath });
    else if (isEmpty(source))
      unsent.push({ path, source, exclusion: byDesign('it has no text to send') });
    else return visit({ path, realPath, source, top, importer, links: [] }, chain, seen);
    return [];
  }

  function visit(loaded: LoadedFile, above: readonly string[], seen: Set<string>): LoadedFile[] {
    seen.add(loaded.realPath);
    const chain = [...above, loaded.realPath];
    const imported: LoadedFile[][] = [];
    for (const mention of documentOf(loaded.source).mentions) {
      if (!budget.take()) {
        fail(loaded, mention, `inspection stops at ${formatNumber(MAX_FILES)} references`);
        break;
      }
      imported.push(follow(loaded, mention, chain, seen));
    }
    return [loaded, ...imported.flat()];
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
