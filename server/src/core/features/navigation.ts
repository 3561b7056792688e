import type { ResolvedPrompt } from '../contract/harness';
import type { InputFile } from '../model/assembly';
import {
  type Location,
  clipTo,
  indexAfter,
  merge,
  overlaps,
  textAt,
  type Span,
} from '../base/text/spans';
import { isBlank, linesOf } from '../base/text/lines';
import { whyNotSent } from './sizes';
import { traceOf, type TraceSpan } from './trace';

/** Where the text at that offset of the prompt comes from. `undefined` for the harness's own. */
export function sourceAt(prompt: ResolvedPrompt, offset: number): Location | undefined {
  const { lines, segments } = traceOf(prompt);
  const line = lines.around({ start: offset, end: offset });
  const index = indexAfter(segments, offset);
  // At the end of a line, the text that is meant is the text before the cursor.
  const isAtEnd = offset > line.start && offset === lines.content(lines.lineAt(offset)).end;
  const segment = segments[isAtEnd ? indexAfter(segments, offset - 1) : index];
  if (!segment || !overlaps(segment, line)) return undefined;
  const { path, span } = segment.origin;
  if (!prompt.host.files.stat(path)) return undefined;
  const start = span.start + (segment.kind === 'source' ? Math.max(0, offset - segment.start) : 0);
  return { path, span: { start, end: start } };
}

function inPrompt(segment: TraceSpan, line: Span): Span[] {
  const { span } = segment.origin;
  if (segment.kind === 'derived')
    return overlaps(span, line) ? [{ start: segment.start, end: segment.end }] : [];
  const shift = segment.start - span.start;
  return clipTo([span], line).map(({ start, end }) => ({ start: start + shift, end: end + shift }));
}

export interface PromptRanges {
  /** Where the line is in the prompt: it can be there twice. If it is not, where it would be. */
  readonly spans: readonly Span[];
  /** Set when it is not there, as a sentence. */
  readonly absence?: string;
}

function whyAbsent(file: InputFile, line: Span): string {
  const reason = whyNotSent(file);
  if (reason) return `${file.title} is not in the prompt: ${reason}.`;
  const omissions = file.omissions.filter(({ span }) => overlaps(span, line));
  if (omissions.some((each) => each.reason === 'limit'))
    return 'This line is cut, and never reaches the model.';
  return omissions.find(({ detail }) => detail)?.detail ?? 'This line is not sent to the model.';
}

/** Where a file's line is in the prompt. */
export function promptRangesAt(
  prompt: ResolvedPrompt,
  file: InputFile,
  offset: number,
): PromptRanges {
  const own = traceOf(prompt).segments.filter(({ origin }) => origin.path === file.path);
  const line = file.source
    ? linesOf(file.source).around({ start: offset, end: offset })
    : { start: 0, end: 0 };
  const spans = merge(own.flatMap((segment) => inPrompt(segment, line)));
  if (spans.length > 0) return { spans };
  const before = own.findLast(
    ({ kind, origin }) => kind === 'source' && origin.span.end <= line.start,
  );
  const at = before?.end ?? own[0]?.start;
  const isBlankLine = isBlank(textAt(file.source?.text ?? '', line)) && at !== undefined;
  return {
    spans: at === undefined ? [] : [{ start: at, end: at }],
    absence: isBlankLine ? undefined : whyAbsent(file, line),
  };
}
