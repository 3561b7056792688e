// Text that reaches one prompt twice: one file by two ways, or the same lines in two files.
import { memoize } from '../../base/memoize';
import type { SourceText } from '../../base/text/source';
import {
  intersect,
  merge,
  overlapsAny,
  spanOfMatch,
  totalLength,
  type Span,
} from '../../base/text/spans';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Assembly } from '../../model/assembly';
import { contributionsOf, sentInstructions, sentSpans, type SentFile } from '../../model/queries';

/** Shorter lines are alike by chance. In bytes, since a Chinese character says as much as a word. */
const MIN_LINE_BYTES = 24;
const MIN_SHARED = 400;
/** Below this, the lines must also be half of one of the files. */
const MUCH_SHARED = 2000;
/** Each file is compared with this many of the largest, which keeps a folder of rules linear. */
const MAX_COMPARED = 12;
const BOILERPLATE =
  /<!--[^]*?(?:-->|(?![^]))|^.*(?:copyright|SPDX-|licen[sc]ed under|WITHOUT WARRANT).*(?:\r?\n.+)*/gim;

/** One file, twice. */
export interface RepeatedFile {
  readonly file: SentFile;
  /** The files in whose sections it is: itself, or one that imports it. */
  readonly through: readonly [string, string];
  readonly size: number;
}

export interface CopiedText {
  readonly original: SentFile;
  readonly copy: SentFile;
  /** The lines of the copy. */
  readonly spans: readonly Span[];
  /** Whether they are nearly all of it. */
  readonly isWhole: boolean;
}

function repeatOf(assembly: Assembly, file: SentFile): RepeatedFile | undefined {
  const contributions = contributionsOf(assembly, file.path);
  if (contributions.length < 2 && !file.parent) return undefined;
  const seen: { through: string; span: Span }[] = [];
  for (const { section, pieces } of contributions) {
    for (const piece of pieces) {
      if (piece.kind !== 'source' || !/\p{L}/u.test(piece.text)) continue;
      seen.push({
        through: section.path,
        span: { start: piece.start, end: piece.start + piece.text.length },
      });
    }
  }
  const sorted = seen.toSorted((a, b) => a.span.start - b.span.start);
  const pairs = sorted.flatMap((second, index) => {
    const first = sorted[index - 1];
    return first
      ? intersect([first.span], [second.span]).map((span) => ({ first, second, span }))
      : [];
  });
  const [pair] = pairs;
  if (!pair) return undefined;
  const size = totalLength(merge(pairs.map(({ span }) => span)));
  const through = [pair.first.through, pair.second.through] as const;
  // A snippet may be imported in two places on purpose. A file that loads twice will only grow.
  const isSnippet = size < MIN_SHARED && through.some((path) => path !== file.path);
  return isSnippet ? undefined : { file, through, size };
}

export function repeatedFiles({ assembly }: ResolvedPrompt): RepeatedFile[] {
  const repeats = sentInstructions(assembly).flatMap((file) => repeatOf(assembly, file) ?? []);
  // What a repeated file imports is repeated with it.
  const paths = new Set(repeats.map(({ file }) => file.path));
  return repeats.filter(({ file }) => !paths.has(file.parent ?? ''));
}

const substanceOf = memoize(({ text }: SourceText) => {
  const boilerplate = Array.from(text.matchAll(BOILERPLATE), spanOfMatch);
  const lines = new Map<string, Span>();
  let longest = '';
  for (const match of text.matchAll(/\S(?:.*\S)?/g)) {
    const [line] = match;
    const isShort = line.length < MIN_LINE_BYTES && Buffer.byteLength(line) < MIN_LINE_BYTES;
    const span = spanOfMatch(match);
    if (isShort || lines.has(line) || !/\p{L}/u.test(line) || overlapsAny(boilerplate, span))
      continue;
    lines.set(line, span);
    if (line.length > longest.length) longest = line;
  }
  return { lines, longest, size: totalLength([...lines.values()]) };
});

/** Where each line that both have is, in the first and in the second. */
const sharedLines = memoize((first: SourceText) =>
  memoize((second: SourceText): (readonly [Span, Span])[] => {
    const [a, b] = [substanceOf(first).lines, substanceOf(second).lines];
    return [...(a.size < b.size ? a : b).keys()].flatMap((line) => {
      const [here, there] = [a.get(line), b.get(line)];
      return here && there ? [[here, there] as const] : [];
    });
  }),
);

const imports = ({ links = [] }: SentFile, { path }: SentFile): boolean =>
  links.some(({ target }) => target === path);

function copyOf(
  { assembly }: ResolvedPrompt,
  earlier: SentFile,
  later: SentFile,
): CopiedText | undefined {
  // The team's file is the one to keep, and an import is there to stand for a copy.
  const isEarlierCopy =
    imports(earlier, later) ||
    (!imports(later, earlier) && later.scope === 'project' && earlier.scope !== 'project');
  const [original, copy] = isEarlierCopy ? [later, earlier] : [earlier, later];
  const shared = sharedLines(original.source)(copy.source);
  if (shared.length === 0) return undefined;
  const [inOriginal, inCopy] = [sentSpans(assembly, original.path), sentSpans(assembly, copy.path)];
  const spans = merge(
    shared.flatMap(([a, b]) => (overlapsAny(inOriginal, a) && overlapsAny(inCopy, b) ? b : [])),
  );
  const size = totalLength(spans);
  const [ofOriginal, ofCopy] = [substanceOf(original.source).size, substanceOf(copy.source).size];
  const isEnough =
    size >= MUCH_SHARED || (size >= MIN_SHARED && 2 * size >= Math.min(ofOriginal, ofCopy));
  return isEnough ? { original, copy, spans, isWhole: size >= 0.9 * ofCopy } : undefined;
}

/** At most one for each file that is a copy. */
export function copiedTexts(prompt: ResolvedPrompt): CopiedText[] {
  const files = sentInstructions(prompt.assembly).filter(
    ({ source }) => source.text.length >= MIN_SHARED,
  );
  if (files.length < 2) return [];
  const order = new Map(files.map((file, index) => [file, index]));
  const largest = files
    .toSorted((a, b) => b.source.text.length - a.source.text.length)
    .slice(0, MAX_COMPARED);
  const byLongestLine = new Map(
    files.toReversed().map((file) => [substanceOf(file.source).longest, file]),
  );
  const copies = new Map<SentFile, CopiedText>();
  for (const file of files) {
    for (const other of new Set([
      byLongestLine.get(substanceOf(file.source).longest) ?? file,
      ...largest,
    ])) {
      if (other === file) continue;
      const isFirst = (order.get(file) ?? 0) < (order.get(other) ?? 0);
      const found = isFirst ? copyOf(prompt, file, other) : copyOf(prompt, other, file);
      if (found && !copies.has(found.copy)) copies.set(found.copy, found);
    }
  }
  return [...copies.values()];
}
