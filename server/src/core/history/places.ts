import type { SourceText } from '../host';
import type { InputFile } from '../model';
import { redact } from '../secrets';
import { linesOf } from '../text/lines';
import { remember } from '../text/remember';
import { textAt, trimSpan, type Span } from '../text/spans';
import { abbreviate } from '../text/wording';
import type { Entry, Layout } from './layout';
import { keyOfLine } from './line-keys';
import type { Part } from './parts';
import type { Thread } from './threads';

/** Where a thread is in one version of the files. */
export interface Place {
  readonly file: InputFile;
  readonly source: SourceText;
  /** Plain, short, and with no secret in it. */
  readonly title: string;
  /** In file order. */
  readonly spans: readonly [Span, ...Span[]];
  /** The same without a heading that must stay. */
  readonly movable: readonly Span[];
  /** Whether a change here spoils the cached part of the prompt. */
  readonly isCached: boolean;
}

const LONGEST_TITLE = 60;

const entriesByTrack = remember(
  (layout: Layout) =>
    new Map([...layout.values()].flatMap(({ entries }) => entries.map((one) => [one.track, one]))),
);

function linesWith(keys: ReadonlySet<string>, source: SourceText, part: Part): Span[] {
  const lines = linesOf(source);
  const found: Span[] = [];
  for (let line = lines.lineAt(part.start); lines.startOf(line) < part.end; line++) {
    const span = { start: lines.startOf(line), end: lines.startOf(line + 1) };
    if (keys.has(keyOfLine(lines.textOf(line)))) found.push(span);
  }
  return found;
}

function titleOf({ lineKeys }: Thread, source: SourceText, first: Span, parts: Part[]): string {
  const { title } = parts[0] as Part;
  const shorten = (text: string): string =>
    abbreviate(redact(text.slice(0, 10 * LONGEST_TITLE)), LONGEST_TITLE);
  if (lineKeys) return shorten(textAt(source.text, trimSpan(source.text, first)));
  if (parts.length > 1) return `${shorten(title)} and ${parts.length - 1} more`;
  return shorten(title);
}

/** `undefined` when it is not in that prompt. */
export function placeOf(thread: Thread, layout: Layout): Place | undefined {
  const entries = [...thread.tracks].flatMap(
    (track): Entry | [] => entriesByTrack(layout).get(track) ?? [],
  );
  const sheet = layout.get(entries.at(-1)?.path ?? '');
  const source = sheet?.file.source;
  if (!source) return undefined;
  const parts = entries
    .flatMap(({ path, part }) => (path === sheet.file.path ? part : []))
    .sort((a, b) => a.start - b.start);
  const { lineKeys } = thread;
  const lines = lineKeys && parts.flatMap((part) => linesWith(lineKeys, source, part));
  const [first, ...others] = lines ?? parts.map(({ start, end }) => ({ start, end }));
  if (!first) return undefined;
  const isEntryOfLog = (part: Part): boolean => parts.some(({ start }) => start === part.end);
  return {
    file: sheet.file,
    source,
    title: titleOf(thread, source, first, parts),
    spans: [first, ...others],
    movable:
      lines ??
      parts.map((part) => ({
        start: isEntryOfLog(part) ? part.start : part.movableFrom,
        end: part.end,
      })),
    isCached: first.start < sheet.cachedEnd,
  };
}
