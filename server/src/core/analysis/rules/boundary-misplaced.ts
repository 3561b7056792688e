import type { Finding } from '../../model/finding';
import type { SourceText } from '../../base/text/source';
import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import type { FileSection, InputFile } from '../../model/assembly';
import { type Location, matchSpans, overlaps, totalLength, type Span } from '../../base/text/spans';
import { boundaryIn, markerOf, sentSpans } from '../../model/queries';
import { linesOf } from '../../base/text/lines';
import { blocksAt, outlineOf } from '../../base/syntax/markdown/outline';
import { memoize, memoizeText } from '../../base/memoize';
import { sourceSpans } from '../../base/text/traced';
import { countOf, listOf } from '../../base/text/wording';
import { sum } from '../../base/sum';

const MUCH_TEXT = { characters: 1000, share: 0.25 };
/** Text under the line in its own file may well be meant to change, so that takes more. */
const MAX_TEXT = { characters: 4000, share: 0.5 };

/** The line however it is spaced or cased, unless it is quoted as code. */
const lookalikeFinder = memoizeText(10, (line) => {
  const words = line.split(' ').map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const lookalike = new RegExp(`(?<!\`)${words.join('[ \\t]*')}(?!\`)`, 'gi');
  return memoize(({ text }: SourceText) => matchSpans(text, lookalike));
});

function whyIdle(
  { assembly }: ResolvedPrompt,
  marker: string,
  file: InputFile,
  span: Span,
): string | undefined {
  const { source } = file;
  if (!source) return undefined;
  const lines = linesOf(source);
  const line = lines.lineAt(span.start);
  const isIn = (spans: readonly Span[]): boolean => spans.some((each) => overlaps(each, span));
  if (lines.textOf(line) !== marker) {
    const isSample = blocksAt(outlineOf(source), span.start).at(-1)?.kind === 'code';
    const isAlone = lines.textOf(line).trim() === source.text.slice(span.start, span.end);
    if (isSample && !isAlone) return undefined;
    return `it must be exactly ${marker}, alone on its line and not indented`;
  }
  if (isIn(omitted(file, 'limit'))) return 'it is in the part of the file that is cut';
  if (isIn(omitted(file, 'filtered'))) return 'it is part of an entry that is not sent';
  if (isIn(sentSpans(assembly, file.path, 'volatile'))) {
    return 'only the first one counts, so this one is sent as text';
  }
  if (line === 0 && span.start > 0)
    return 'a byte order mark comes before it; put a blank line above it';
  return undefined;
}

function whyHarmful(prompt: ResolvedPrompt, file: InputFile, origin: Location): string | undefined {
  const { assembly, discovery, host } = prompt;
  if (omitted(file, 'limit').some(({ start }) => start < origin.span.start)) {
    return "is below the cut, so it protects nothing: the cut's marker states the file's length, and is cached. Move it above the cut";
  }
  const place = discovery.volatilePlace?.path;
  if (origin.path === place) return undefined;
  const sections = assembly.sections.filter(
    (section): section is FileSection => section.kind === 'file' && !section.catalogue,
  );
  const sizeOf = (some: readonly FileSection[]): number =>
    sum(some.map(({ body }) => totalLength(sourceSpans(body))));
  const later = sections.filter(
    ({ wasStable, path, body }) =>
      wasStable && path !== origin.path && sourceSpans(body).length > 0,
  );
  const size = sizeOf(later);
  if (size === 0 || (size < MUCH_TEXT.characters && size < MUCH_TEXT.share * sizeOf(sections))) {
    const own = totalLength(sentSpans(assembly, file.path, 'volatile'));
    const isMost = own >= MAX_TEXT.characters && own >= MAX_TEXT.share * sizeOf(sections);
    return isMost
      ? `takes most of your text out of the cache: the ${countOf(own, 'characters')} below it. Move it down to just above the text that changes`
      : undefined;
  }
  const titles = later.map(
    ({ path }) => assembly.files.find((each) => each.path === path)?.title ?? path,
  );
  const advice = place ? ` Put it in ${host.path.basename(place)} instead` : '';
  return `also takes every later file out of the cache: ${listOf(titles, 4)}, ${countOf(size, 'characters')} in all.${advice}`;
}

/** A boundary line that does nothing, or that does far more than was meant. */
export function boundaryMisplaced(prompt: ResolvedPrompt): Finding[] {
  const { assembly } = prompt;
  const marker = markerOf(assembly);
  if (marker === undefined) return [];
  const lookalikesIn = lookalikeFinder(marker);
  return assembly.files.flatMap((file) => {
    const isSent = file.status === 'whole' || file.status === 'truncated';
    if (!isSent || file.role !== 'instructions' || !file.source) return [];
    return lookalikesIn(file.source).flatMap((span): Finding[] => {
      const origin = boundaryIn(assembly, file.path);
      const isActive = origin && overlaps(origin.span, span);
      const fault = isActive
        ? whyHarmful(prompt, file, origin)
        : whyIdle(prompt, marker, file, span);
      if (!fault) return [];
      const message = `This boundary line ${isActive ? fault : `does nothing: ${fault}`}.`;
      return [{ code: 'boundary-misplaced', severity: 'warning', path: file.path, span, message }];
    });
  });
}
