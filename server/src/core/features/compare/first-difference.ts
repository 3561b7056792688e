import { traceOf, type Region, type TraceSpan } from '../trace';
import { readIfPossible } from '../../base/files/read-text';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Zone } from '../../model/assembly';
import { fileAt } from '../../model/queries';
import { linesOf, type Lines } from '../../base/text/lines';
import { indexAfter } from '../../base/text/spans';
import { sentText } from './files';

export type SideName = 'before' | 'after';

/** Counted from 1, with columns in UTF-16 units. */
export interface LineAndColumn {
  readonly line: number;
  readonly column: number;
}

/** Where the prompts part. Up to there they are the same, so the position holds in both. */
export interface FirstDifference extends LineAndColumn {
  readonly offset: number;
  /** Whose text it is. A wrapper or a marker is the harness's, unless its whole file comes or goes. */
  readonly author: 'user' | 'harness';
  /** The side that the remaining fields describe: `before` for text that is gone. */
  readonly side: SideName;
  readonly zone: Zone;
  readonly section: string;
  readonly source: (LineAndColumn & { readonly path: string; readonly title: string }) | null;
}

/** What one side has at the first difference. */
interface Witness {
  readonly side: SideName;
  readonly prompt: ResolvedPrompt;
  readonly region: Region;
  readonly segment?: TraceSpan;
  /** Lower is the likelier cause. */
  readonly rank: number;
}

const [EDITED, COMES_OR_GOES, NEW_BUILTIN, BYSTANDER] = [0, 1, 2, 3];

function commonLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  const splitsPair = /[\uD800-\uDBFF]/.test(a.charAt(length - 1));
  return splitsPair ? length - 1 : length;
}

function lineAndColumn(lines: Lines, offset: number): LineAndColumn {
  const { line, character } = lines.positionAt(offset);
  return { line: line + 1, column: character + 1 };
}

function rankOf(
  prompt: ResolvedPrompt,
  other: ResolvedPrompt,
  region: Region,
  segment?: TraceSpan,
): number {
  if (region.isOwn && segment && region.sections[0]?.kind === 'file') {
    const { path } = segment.origin;
    const [own, others] = [sentText(prompt.assembly, path), sentText(other.assembly, path)];
    if (own === others || own === undefined) return BYSTANDER;
    if (segment.kind !== 'generated') return EDITED;
    return others === undefined ? COMES_OR_GOES : BYSTANDER;
  }
  const text = traceOf(prompt).lines.text.slice(region.start, region.end);
  if (traceOf(other).lines.text.includes(text)) return BYSTANDER;
  return region.isOwn ? EDITED : NEW_BUILTIN;
}

function witness(
  side: SideName,
  prompt: ResolvedPrompt,
  other: ResolvedPrompt,
  offset: number,
): Witness[] {
  const { regions, segments, boundary } = traceOf(prompt);
  // Between two sections, it is the next one that differs.
  const region = regions[indexAfter(regions, offset)] ?? regions.at(-1);
  if (!region) return [];
  const at = Math.max(offset, region.start);
  const next = segments[indexAfter(segments, offset)];
  const segment = next && next.start <= at ? next : undefined;
  const isOwnBoundary = segment !== undefined && segment.start === boundary?.start;
  const rank = isOwnBoundary ? EDITED : rankOf(prompt, other, region, segment);
  const isOverBoundary = !isOwnBoundary && boundary && offset < boundary.end && at > boundary.end;
  return [{ side, prompt, region, segment, rank: isOverBoundary ? BYSTANDER : rank }];
}

function sourceOf({ prompt, segment }: Witness, offset: number): FirstDifference['source'] {
  if (!segment) return null;
  const { path, span } = segment.origin;
  const file = fileAt(prompt.assembly, path);
  const source = file?.source ?? readIfPossible(prompt.host, path);
  if (!source) return null;
  const at = span.start + (segment.kind === 'source' ? Math.max(0, offset - segment.start) : 0);
  const title = file?.title ?? prompt.host.path.basename(path);
  return { path, title, ...lineAndColumn(linesOf(source), at) };
}

/** Null when the two prompts are the same. */
export function firstDifference(
  before: ResolvedPrompt,
  after: ResolvedPrompt,
): FirstDifference | null {
  const [earlier, later] = [traceOf(before).lines, traceOf(after).lines];
  if (earlier.text === later.text) return null;
  const offset = commonLength(earlier.text, later.text);
  const [cause] = [
    ...witness('after', after, before, offset),
    ...witness('before', before, after, offset),
  ].sort((a, b) => a.rank - b.rank || a.region.start - b.region.start) as [Witness];
  return {
    offset,
    ...lineAndColumn(later, offset),
    author: cause.rank <= COMES_OR_GOES ? 'user' : 'harness',
    side: cause.side,
    zone: cause.region.zone,
    section: cause.region.title,
    source: sourceOf(cause, offset),
  };
}
