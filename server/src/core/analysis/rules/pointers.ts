// The places where a text names a Markdown file, and what it says of that file.
import { gitRootOf, mayFollow, resolveUserPath } from '../../base/files/paths';
import { memoize } from '../../base/memoize';
import { commentsIn } from '../../base/syntax/markdown/html-comments';
import { blocksAt, outlineOf } from '../../base/syntax/markdown/outline';
import { chunksOf, generationalCache } from '../../base/text/chunks';
import type { SourceText } from '../../base/text/source';
import {
  indexAfter,
  matchSpans,
  overlapsAny,
  shifted,
  textAt,
  type Span,
} from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import { readIfPossible } from '../../base/files/read-text';
import { fileAt, sentInstructions, sentSpans } from '../../model/queries';
import * as words from './pointer-words';

export interface Pointer {
  readonly span: Span;
  /** The path, with forward slashes and no escapes. */
  readonly target: string;
  readonly isLink: boolean;
  /** `rely` takes the file's text as known, and `mention` only names it. */
  readonly intent: 'read' | 'rely' | 'mention';
  /** True when the file may well be absent: it is optional, an example, or still to be written. */
  readonly isTentative: boolean;
  /** True for "the nearest AGENTS.md" or a pattern, which stand for each file of that name. */
  readonly isGeneral: boolean;
}

const EXTENSION = /\.(?:md|mdx|mdc|markdown)(?![\w/-]|\.\w)/gi;
const MAX_PATH_LENGTH = 260;
const MAX_IN_SECTION = 500;
/** How far from the name a word can still be about it. */
const REACH = 160;

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|z|B)|см)[.!?;](?=[*_]*\s)|[。！？；]|\n[ \t>]*(?=\r?\n|[-*+] |\d+[.)] |[|#])/gi;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)]) /;
const PATTERN =
  /[*?<>{}[\]$%…]|\.{3}|YYYY|MM-?DD|XX|NN|\b(?:foo|bar|path\/to|your|my|some|example|name|filename|xxx?|[XN])\b/;
/** With no space in the script, a name starts where the letters change. */
const BARE_PATH =
  /(?:[^\s"'`()[\]|,;=\u2013-\u201f\u3000-\u303f\uff00-\uffef«»→]|\[[\w-]+\](?!\())+$/;
const LEADING_PROSE = /^[^/]*[\u3040-\u9fff](?=[\w.@-]{2,})/;

function decoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

/** The path at the end of `head`, which is a line up to there. */
function pathIn(head: string, next: string): { written: string; isLink: boolean } {
  const isCode = head.split('`').length % 2 === 0;
  const link = /(?:\]\(\s*|^ {0,3}\[[^\]]+\]:\s*)(?:<([^<>]*)|([^()<>]*))$/.exec(head);
  if (link && !isCode) return { written: link[1] ?? link[2] ?? '', isLink: true };
  const quoted = /^[`"”»」]/.test(next) && /[`"“«「]([^`"“«「]*)$/.exec(head)?.[1];
  if (quoted) return { written: quoted, isLink: false };
  const bare = (BARE_PATH.exec(head)?.[0] ?? '').replace(LEADING_PROSE, '');
  const emphasis = /^[*_]*/.exec(next)?.[0] ?? '';
  const written = bare.replace(/^[^/]{2,}:(?![/\\])/, '');
  return {
    written: written.slice(written.startsWith(emphasis) ? emphasis.length : 0),
    isLink: false,
  };
}

/** The line that introduces the list which the offset is in, such as "Read these first:". */
function leadIn(text: string, lineStart: number): string {
  const above = text.slice(Math.max(0, lineStart - 20 * REACH), lineStart).split('\n');
  const line = above.findLast((each) => /^\S/.test(each) && !LIST_ITEM.test(each)) ?? '';
  return /[:：][*_\s]*$/.test(line) ? line.slice(-REACH) : '';
}

/** So that no word in another path, or in a link's address, is taken for part of the sentence. */
const withoutPaths = (text: string): string =>
  text.replace(/[\w./-]+\.md\b|[\w.-]+\/[\w./-]*/gi, ' ').replace(/[`*_"[\](]/g, ' ');

function intentOf(isAsked: boolean, isRelied: boolean): Pointer['intent'] {
  if (isAsked) return 'read';
  return isRelied ? 'rely' : 'mention';
}

function findPointers(text: string): Pointer[] {
  const extensions = matchSpans(text, EXTENSION).slice(0, MAX_IN_SECTION);
  const stops = extensions.length > 0 ? matchSpans(text, SENTENCE_END) : [];
  return extensions.flatMap(({ end }): Pointer[] => {
    const head = text.slice(Math.max(0, end - MAX_PATH_LENGTH - REACH), end).replace(/^[^]*\n/, '');
    const next = text.slice(end, end + REACH);
    // The words of a link say nothing of where it leads.
    if (/^[^[\]\n]*\]\(/.test(next)) return [];
    const { written, isLink } = pathIn(head, next);
    const isHeading = /^\uFEFF?#{1,6}\s/.test(head);
    if (!/[^./\\]\.\w+$/.test(written) || /^\w{2,}:|^\/\/|^www\./.test(written)) return [];

    const start = end - written.length;
    const stop = indexAfter(stops, start);
    const from = Math.max(stops[stop - 1]?.end ?? 0, start - REACH);
    const own = withoutPaths(text.slice(from, start).replace(/^#.*\n/, ''));
    const after = withoutPaths(next.slice(0, Math.max(0, (stops[stop]?.start ?? Infinity) - end)));
    const lead = LIST_ITEM.test(head) ? withoutPaths(leadIn(text, end - head.length)) : '';
    // In "Before you write code, read X", only what follows the verb is about the file.
    const clause = own.split(/[,，、:：]/).findLast((part) => words.READ.test(part));
    const isInherited = clause === undefined && !/\p{L}/u.test(own);
    const governing =
      clause === undefined ? (isInherited ? lead : '') + own : own.slice(own.lastIndexOf(clause));
    const sentence = `${lead} ${own} ${after}`;

    const isForbidden =
      words.PROHIBITION.test(governing.replace(/(?:not|never|don['’]?t) forget/i, '')) ||
      (words.READ_AFTER.test(after) && words.PROHIBITION.test(after));
    const isAsked = !isHeading && (words.READ.test(governing) || words.READ_AFTER.test(after));
    const isRelied = !isHeading && (words.RELIANCE.test(own) || words.LOADED.test(own + after));
    const target = isLink ? decoded(written) : written.replaceAll('\\', '/');
    const isPattern = PATTERN.test(target);
    const isWritten = words.WRITE.test(isAsked ? governing : sentence);
    return [
      {
        span: { start, end },
        target: structuredClone(target),
        isLink,
        intent: isForbidden ? 'mention' : intentOf(isLink || isAsked, isRelied),
        isTentative:
          isPattern ||
          isWritten ||
          words.OPTIONAL.test(sentence) ||
          words.EXAMPLE.test(lead + own) ||
          words.CREATED.test(after),
        isGeneral: isPattern || (!isLink && !target.includes('/') && words.EACH.test(own + after)),
      },
    ];
  });
}

const nextGeneration = generationalCache(findPointers);

export const pointersIn = memoize(({ text }: SourceText): Pointer[] => {
  const find = nextGeneration();
  return chunksOf(text).flatMap((chunk) =>
    find(textAt(text, chunk)).map((each) => ({
      span: shifted(each.span, chunk.start),
      target: each.target,
      isLink: each.isLink,
      intent: each.intent,
      isTentative: each.isTentative,
      isGeneral: each.isGeneral,
    })),
  );
});

/** Whether it is neither sample code nor a comment. This parses, so ask it last. */
export function isInProse(source: SourceText, { span }: Pointer): boolean {
  const { segments } = outlineOf(source);
  const blocks = segments[indexAfter(segments, span.start)]?.blocks() ?? [];
  const block = blocksAt({ blocks }, span.start).at(-1);
  if (!block || block.kind === 'code' || block.kind === 'front-matter') return false;
  return !overlapsAny(commentsIn(source.text, block), span);
}

/** The folders that a path in that file may start from, the likeliest first. */
export function basesFor({ host, workspace, discovery }: ResolvedPrompt, path: string): string[] {
  const folders = [
    host.path.dirname(path),
    host.path.dirname(host.files.stat(path)?.realPath ?? path),
    discovery.pointerBase,
    workspace.folder,
    gitRootOf(host, workspace.folder),
    // A file in a tool's own folder speaks for the folder that holds that one.
    /^(.+?)[\\/]\.[^\\/]+[\\/]/
      .exec(path.slice(workspace.folder.length))?.[1]
      ?.replace(/^/, () => workspace.folder),
  ];
  return [...new Set(folders.filter((each) => each !== undefined))];
}

export const placesOf = (
  { host }: ResolvedPrompt,
  bases: readonly string[],
  target: string,
): string[] => bases.map((base) => resolveUserPath(host, base, target.replace(/^@/, '')));

/**
 * Each request to open a file, in the sent text and in what that imports. An import that waits for
 * the user's approval counts too, as no change to the repository could bring its request in.
 */
const requestsIn = memoize(({ host, assembly }: ResolvedPrompt) => {
  const sent = sentInstructions(assembly);
  const imported = sent.flatMap(({ path, links = [] }) =>
    links.flatMap(({ target }) =>
      mayFollow(host, path, target) && /\.md$/i.test(target) ? target : [],
    ),
  );
  const isSent = new Set(sent.map(({ path }) => path));
  return [...new Set([...isSent, ...imported])].flatMap((path) => {
    const file = fileAt(assembly, path);
    const source = !file?.exclusion?.isFault && (file?.source ?? readIfPossible(host, path));
    if (!source) return [];
    const spans = isSent.has(path) ? sentSpans(assembly, path) : [{ start: 0, end: Infinity }];
    return pointersIn(source)
      .filter(({ intent, span }) => intent === 'read' && overlapsAny(spans, span))
      .map((pointer) => ({ from: path, source, pointer }));
  });
});

/** The path of a file that tells the agent to open that one. */
export function fileThatPointsTo(prompt: ResolvedPrompt, path: string): string | undefined {
  const name = prompt.host.path.basename(path);
  return requestsIn(prompt).find(({ from, source, pointer }) => {
    const { target, isGeneral, isLink } = pointer;
    if (!target.endsWith(name) || from === path) return false;
    const leadsThere = isGeneral
      ? target.split(/[/@]/).at(-1) === name
      : placesOf(
          prompt,
          basesFor(prompt, from),
          isLink ? target.replace(/^\//, '') : target,
        ).includes(path);
    return leadsThere && isInProse(source, pointer);
  })?.from;
}
