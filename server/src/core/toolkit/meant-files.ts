// Finds the file that an `@path` was meant to name, by rules more forgiving than any harness's.
import type { Host } from '../base/files/host';
import {
  ancestors,
  gitRootOf,
  isWithin,
  listInside,
  mayFollow,
  resolveUserPath,
} from '../base/files/paths';
import { memoize } from '../base/memoize';
import { blocksAt, outlineOf } from '../base/syntax/markdown/outline';
import { editDistance } from '../base/text/edit-distance';
import { linesOf } from '../base/text/lines';
import type { SourceText } from '../base/text/source';
import { lengthOf, matchSpans, overlaps, shifted, textAt, type Span } from '../base/text/spans';

const MAX_IN_A_FILE = 200;
const MAX_READINGS = 4;

/** Not in an address or after an escape. The rest of the line is taken, as a path may have spaces. */
const REFERENCE = /(?<![\w@/\\.+=`-])@(?=([^\s@`](?:(?![\s,]@)[^\r\n`]){0,240}))/g;
const EXTENSION = /\.[a-z\d]{1,8}(?![a-z\d/\\-]|[._][a-z\d])/gi;
const QUOTED = /^(["'“‘<])([^"'”’>]+)["'”’>]/;
const DOCUMENT = /\.(?:md[cx]?|markdown|txt|rst|json|ya?ml|toml)$/i;

/** A code span or a comment that is on one line. */
const INLINE_QUOTATION = /(`{1,8})[^`]+\1|<!--.*?(?:-->|$)/g;
const MAX_LINE_LENGTH = 2000;

/** Where a path is sought: from the folder of its file, then from each above it as far as `top`. */
export interface MeantFileSearch {
  readonly host: Host;
  /** The file that has the reference. */
  readonly from: string;
  readonly base: string;
  readonly top: string;
}

/** One guess at where a reference's path ends. */
interface Reading {
  /** With the `@`. */
  readonly span: Span;
  readonly path: string;
  readonly isQuoted?: boolean;
}

export interface MeantFile extends Reading {
  readonly target: string;
  /** The folder from which the path leads there. */
  readonly folder: string;
  /** True when the path is only close to the file's. */
  readonly isMisspelt?: boolean;
}

export const isDocumentName = (path: string): boolean => DOCUMENT.test(path);

function readingsOf(start: number, rest: string): Reading[] {
  const upTo = (length: number): Span => ({ start, end: start + 1 + length });
  const quoted = QUOTED.exec(rest);
  if (quoted) return [{ span: upTo(quoted[0].length), path: quoted[2] ?? '', isQuoted: true }];
  const ends = matchSpans(rest, EXTENSION).map(({ end }) => end);
  // With neither a slash nor an extension, it is somebody's name.
  const word = /^[~\w.-]*\/[\w./-]*\w/.exec(rest)?.[0].length ?? [];
  return [...new Set([...ends.slice(0, MAX_READINGS), word].flat())].map((end) => ({
    span: upTo(end),
    path: rest.slice(0, end),
  }));
}

/** The ways to read each `@` that might start a path, by its offset. */
export const referencesIn = memoize(({ text }: SourceText): ReadonlyMap<number, Reading[]> => {
  const references = new Map<number, Reading[]>();
  for (const { index, 1: rest = '' } of text.includes('@') ? text.matchAll(REFERENCE) : []) {
    const readings = readingsOf(index, rest);
    if (readings.length > 0 && references.set(index, readings).size === MAX_IN_A_FILE) break;
  }
  return references;
});

/** Whether it is in the file's own words: not in code, a comment, front matter or a link's label. */
export function isInProse(source: SourceText, span: Span): boolean {
  const { text } = source;
  const line = linesOf(source).around(span);
  if (lengthOf(line) > MAX_LINE_LENGTH || text.startsWith('](', span.end)) return false;
  const quotations = matchSpans(textAt(text, line), INLINE_QUOTATION);
  if (quotations.some((each) => overlaps(shifted(each, line.start), span))) return false;
  const block = blocksAt(outlineOf(source), span.start).at(-1);
  const isComment = block?.kind === 'html' && textAt(text, block).trimStart().startsWith('<!--');
  return !isComment && block?.kind !== 'code' && block?.kind !== 'front-matter';
}

const isFile = ({ host, from }: MeantFileSearch, path: string): boolean =>
  mayFollow(host, from, path) && host.files.stat(path)?.kind === 'file';

/** Without the escapes of a shell or a URL, and with forward slashes. */
const plainPath = (path: string): string => path.replace(/\\ |%20/g, ' ').replaceAll('\\', '/');

/** Each folder that the path might start from, with where it then leads. */
function placesOf(search: MeantFileSearch, written: string): { folder: string; target: string }[] {
  const { host, base, top } = search;
  const path = plainPath(written);
  const own = { folder: base, target: resolveUserPath(host, base, path) };
  // A bundler's alias, such as `@/lib/a.ts`, is no path from the root.
  if (/^(?:~|\.\.)\//.test(path) || (path.startsWith('/') && !isDocumentName(path))) return [own];
  const folders = ancestors(host, base).filter((each) => isWithin(host, top, each));
  return [own, ...folders.map((folder) => ({ folder, target: host.path.join(folder, path) }))];
}

/** The first reading that names a file as it is spelt. */
export function exactFile(
  search: MeantFileSearch,
  readings: readonly Reading[],
): MeantFile | undefined {
  for (const reading of readings) {
    const place = placesOf(search, reading.path).find(({ target }) => isFile(search, target));
    if (place) return { ...reading, ...place };
  }
  return undefined;
}

/** The one name that differs by case, a slip of the keys or a lost ".md". Not by a number. */
function closestName(written: string, names: readonly string[]): string | undefined {
  const fold = (name: string): string => name.normalize().toLowerCase();
  const digitsOf = (name: string): string => name.replace(/\D/g, '');
  const typed = fold(written);
  const same = names.find((name) => [typed, `${typed}.md`].includes(fold(name)));
  if (same) return same;
  const sorted = (name: string): string => [...name].sort().join('');
  const stem = typed.replace(/\.[^.]*$/, '');
  const close = names.filter((name) => {
    const other = fold(name);
    if (Math.abs(other.length - typed.length) > 2 || digitsOf(other) !== digitsOf(typed))
      return false;
    // Two letters that have changed places count as two slips.
    const slips =
      stem.length >= 10 || sorted(other) === sorted(typed) ? 2 : Number(stem.length >= 3);
    return editDistance(typed, other) <= slips;
  });
  return close.length === 1 ? close[0] : undefined;
}

function closestPath(search: MeantFileSearch, path: string): string | undefined {
  const { host, from } = search;
  const { dir, base } = host.path.parse(path);
  if (dir === path || !mayFollow(host, from, path)) return undefined;
  if (host.files.stat(path)) return path;
  const folder = closestPath(search, dir);
  if (folder === undefined) return undefined;
  const name = closestName(
    base,
    listInside(host, folder).map((item) => item.name),
  );
  return name && host.path.join(folder, name);
}

/** Likewise, or else the file whose path is close to the shortest reading. */
export function meantFile(
  search: MeantFileSearch,
  readings: readonly Reading[],
): MeantFile | undefined {
  const exact = exactFile(search, readings);
  const reading = readings.find(({ path, isQuoted }) => isQuoted || !/(?<!\\)\s/.test(path));
  if (exact || !reading) return exact;
  for (const { folder, target: written } of placesOf(search, reading.path)) {
    const target = closestPath(search, written);
    if (target && target !== search.from && isFile(search, target)) {
      return { ...reading, folder, target, isMisspelt: true };
    }
  }
  return undefined;
}

/** For a file of that workspace. One outside the project, such as the user's, has only its folder. */
export function searchFrom(
  host: Host,
  workspace: string,
  from: string,
  base = host.path.dirname(from),
): MeantFileSearch {
  return { host, from, base, top: gitRootOf(host, workspace) ?? workspace };
}
