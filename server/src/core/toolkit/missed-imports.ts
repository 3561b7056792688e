// Says why an `@path` misses a file that exists, for a harness that has imports.
import { ignoreFilesAbove, isIgnored } from '../base/files/git-ignore';
import type { Host } from '../base/files/host';
import {
  ancestors,
  displayPath,
  gitRootOf,
  isWithin,
  mayFollow,
  realPathOf,
  relativePath,
  resolveUserPath,
  samePath,
} from '../base/files/paths';
import { once } from '../base/memoize';
import type { SourceText } from '../base/text/source';
import { textAt, type Span } from '../base/text/spans';
import type { InputFile } from '../model/assembly';
import type { Finding } from '../model/finding';
import type { DiscoveryContext } from './context';
import { notImported, type SourceFile } from './imports';
import {
  isDocumentName,
  isInProse,
  meantFile,
  referencesIn,
  searchFrom,
  type MeantFile,
  type MeantFileSearch,
} from './meant-files';

/** How a harness's imports differ from the usual. */
export interface ImportSyntax {
  /** Whether `\ ` stands for a space in a path. */
  readonly escapesSpaces?: boolean;
  /** Whether an `@` after that character starts an import, if not only after white space. */
  readonly startsAfter?: (character: string) => boolean;
  /** The folder that a file's paths start from, if not its own. */
  readonly baseOf?: (host: Host, path: string) => string;
}

export type ImportingFile = SourceFile & Pick<InputFile, 'links'>;

export const isSpace = (character = ' '): boolean => /[ \t\r\n]/.test(character);

const named = (character: string): string =>
  /[\p{C}\p{Z}]/u.test(character)
    ? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`
    : `"${character}"`;

/** What is wrong with the path itself. */
function slipsIn(
  { host, base, top }: MeantFileSearch,
  meant: MeantFile,
  syntax: ImportSyntax,
): string[] {
  const { path, target, folder, isQuoted, isMisspelt } = meant;
  const hasSpace = (syntax.escapesSpaces ? /(?<!\\)\s/ : /\s/).test(path);
  const remedy = syntax.escapesSpaces
    ? 'unless a backslash comes before it'
    : 'so the file needs a name without one';
  const start = samePath(host, folder, top)
    ? "the project's root"
    : `${relativePath(host, top, folder)}/`;
  const isRooted = path.startsWith('/') && !samePath(host, target, host.path.resolve(base, path));
  return [
    hasSpace && `a space ends the path, ${remedy}`,
    isQuoted && 'a path cannot be put in quotes',
    path.includes('%20') && '%20 does not stand for a space',
    /\\(?! )/.test(path) && 'a path is written with forward slashes',
    isRooted && !isMisspelt
      ? "a path that begins with / starts from the disk's root"
      : folder !== base &&
        `a path starts from the folder of the file that has it, and this one is written from ${start}`,
    isMisspelt && `there is no such file, but there is ${displayPath(host, top, target)}`,
  ].filter((slip) => typeof slip === 'string');
}

/** What is wrong around a sound path. `tried` is what the harness took for it, if it reported that. */
function slipAround(
  text: string,
  { span, path }: MeantFile,
  { startsAfter = isSpace }: ImportSyntax,
  tried?: Span,
): string | undefined {
  const before = [...text.slice(Math.max(0, span.start - 2), span.start)].at(-1);
  const [after] = text.slice(span.end, span.end + 2);
  if (!tried && before && !startsAfter(before)) {
    return `the @ must follow a space or start a line, and here it follows ${named(before)}`;
  }
  if (!tried && !/^(?:\.{0,2}\/|[a-z~])/i.test(path))
    return `a path that begins with ${named([...path][0] ?? '')} needs ./ before it`;
  if (after && !isSpace(after) && (!tried || tried.end > span.end)) {
    return `the ${named(after)} after it counts as part of the path`;
  }
  return path.startsWith('~') && !tried ? '~ is not expanded' : undefined;
}

/** A fresh clone lacks a file that git ignores, so the import is there for those who have one. */
function unlessOptional(
  { host, from, base }: MeantFileSearch,
  source: SourceText,
  finding: Finding,
): Finding {
  const top = gitRootOf(host, base);
  const path = resolveUserPath(host, base, textAt(source.text, finding.span).slice(1));
  if (top === undefined || !mayFollow(host, from, path) || host.files.stat(path)) return finding;
  const ignores = (file: string): boolean =>
    ancestors(host, file)
      .filter((each) => each !== top && isWithin(host, top, each))
      .some((each) => isIgnored(host, ignoreFilesAbove(host, each, top), each, each !== file));
  if (!ignores(path) || ignores(from)) return finding;
  const message = `${finding.message} Git ignores that path, so it is taken to be optional.`;
  return { ...finding, severity: 'information', message };
}

/** `own` is the harness's finding on that reference, if it has one. */
function explained(
  search: MeantFileSearch,
  source: SourceText,
  meant: MeantFile,
  syntax: ImportSyntax,
  own?: Finding,
): Finding | undefined {
  const cause =
    slipsIn(search, meant, syntax).join('; ') || slipAround(source.text, meant, syntax, own?.span);
  if (!cause || !(own || isInProse(source, meant.span))) return own;
  const finding = notImported(search.from, { span: meant.span, written: meant.path }, cause);
  // Prose names source files in this way too, and means no import.
  const isImport = own?.severity === 'warning' || isDocumentName(meant.target);
  return isImport ? finding : { ...finding, severity: 'information' };
}

/**
 * The harness's `broken-import` findings, with the cause wherever an import in one of `files` misses
 * a file that exists, and with one more for each such miss that it passes over in silence.
 */
export function withMissedImports(
  { host, folder }: Pick<DiscoveryContext, 'host' | 'folder'>,
  files: readonly ImportingFile[],
  findings: readonly Finding[],
  syntax: ImportSyntax = {},
): Finding[] {
  const byPlace = new Map(findings.map((each) => [`${each.span.start}:${each.path}`, each]));
  const loaded = once(() => new Set(files.map(({ path }) => realPathOf(host, path))));
  const distinct = new Map(files.toReversed().map((file) => [file.path, file]));

  for (const { path, source, links } of distinct.values()) {
    const linked = new Set(links?.map(({ span }) => span.start));
    for (const [start, readings] of referencesIn(source)) {
      if (linked.has(start)) continue;
      const place = `${start}:${path}`;
      const own = byPlace.get(place);
      const search = searchFrom(host, folder, path, syntax.baseOf?.(host, path));
      const meant = meantFile(search, readings);
      // Nothing is lost by a mere mention of a file that loads anyway.
      if (!own && (!meant || loaded().has(realPathOf(host, meant.target)))) continue;
      const finding = meant ? explained(search, source, meant, syntax, own) : own;
      const isMissing = !meant || meant.isMisspelt;
      if (finding)
        byPlace.set(place, isMissing ? unlessOptional(search, source, finding) : finding);
    }
  }
  return [...byPlace.values()];
}
