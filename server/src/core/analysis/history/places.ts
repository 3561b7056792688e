import type { SourceText } from '../../base/text/source';
import type { InputFile } from '../../model/assembly';
import { linesOf } from '../../base/text/lines';
import { memoize } from '../../base/memoize';
import { textAt, trimSpan, type Span } from '../../base/text/spans';
import { abbreviate } from '../../base/syntax/abbreviate';
import type { LayoutEntry, PromptLayout } from './layout';
import { keyOfLine } from './line-keys';
import type { FilePart } from './parts';
import type { SectionHistory } from './section-histories';

/** Where a section is in one version of the files. */
export interface SectionPlace {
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

const MAX_TITLE_LENGTH = 60;

const entriesById = memoize(
  (layout: PromptLayout) =>
    new Map(
      [...layout.values()].flatMap(({ entries }) => entries.map((one) => [one.sectionId, one])),
    ),
);

function linesWith(keys: ReadonlySet<string>, source: SourceText, part: FilePart): Span[] {
  const lines = linesOf(source);
  const found: Span[] = [];
  for (let line = lines.lineAt(part.start); lines.startOf(line) < part.end; line++) {
    const span = { start: lines.startOf(line), end: lines.startOf(line + 1) };
    if (keys.has(keyOfLine(lines.textOf(line)))) found.push(span);
  }
  return found;
}

function titleOf(
  { lineKeys }: SectionHistory,
  source: SourceText,
  first: Span,
  parts: FilePart[],
): string {
  const { title } = parts[0] as FilePart;
  const shorten = (text: string): string =>
    abbreviate(text.slice(0, 10 * MAX_TITLE_LENGTH), MAX_TITLE_LENGTH);
  if (lineKeys) return shorten(textAt(source.text, trimSpan(source.text, first)));
  if (parts.length > 1) return `${shorten(title)} and ${parts.length - 1} more`;
  return shorten(title);
}

/** `undefined` when it is not in that prompt. */
export function placeOf(
  sectionHistory: SectionHistory,
  layout: PromptLayout,
): SectionPlace | undefined {
  const entries = [...sectionHistory.sectionIds].flatMap(
    (sectionId): LayoutEntry | [] => entriesById(layout).get(sectionId) ?? [],
  );
  const fileLayout = layout.get(entries.at(-1)?.path ?? '');
  const source = fileLayout?.file.source;
  if (!source) return undefined;
  const parts = entries
    .flatMap(({ path, part }) => (path === fileLayout.file.path ? part : []))
    .sort((a, b) => a.start - b.start);
  const { lineKeys } = sectionHistory;
  const lines = lineKeys && parts.flatMap((part) => linesWith(lineKeys, source, part));
  const [first, ...others] = lines ?? parts.map(({ start, end }) => ({ start, end }));
  if (!first) return undefined;
  const isEntryOfLog = (part: FilePart): boolean => parts.some(({ start }) => start === part.end);
  return {
    file: fileLayout.file,
    source,
    title: titleOf(sectionHistory, source, first, parts),
    spans: [first, ...others],
    movable:
      lines ??
      parts.map((part) => ({
        start: isEntryOfLog(part) ? part.start : part.movableFrom,
        end: part.end,
      })),
    isCached: first.start < fileLayout.cachedEnd,
  };
}
