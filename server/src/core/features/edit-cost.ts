// What an edit at one place in a file costs the cache.
import { tokensOf } from '../analysis/tokens';
import { sum } from '../base/sum';
import { clipTo, textAt, type Span } from '../base/text/spans';
import { formatNumber } from '../base/text/wording';
import type { ResolvedPrompt } from '../contract/harness';
import type { InputFile, Section, Zone } from '../model/assembly';
import { omitted } from '../model/input-file';
import { boundaryIn, contributionsOf, sentSpans } from '../model/queries';
import { sectionsIn } from './figures';
import { extentIn, sizeOfSpan, zonesOf } from './sizes';

export function zoneAt(prompt: ResolvedPrompt, file: InputFile, { start }: Span): Zone {
  const zones = zonesOf(prompt, file);
  return zones.find((zone) => start < extentIn(prompt, file, zone).end) ?? zones.at(-1) ?? 'stable';
}

/** A cut's marker states the file's length, so above a boundary line it undoes that line. */
export function isBelowUselessBoundary(
  { assembly }: ResolvedPrompt,
  file: InputFile,
  { end }: Span,
): boolean {
  const line = boundaryIn(assembly, file.path)?.span;
  return (
    !!line && end > line.start && omitted(file, 'limit').some(({ start }) => start < line.start)
  );
}

/** The stable tokens from this offset to the boundary. */
function stableTokensFrom(prompt: ResolvedPrompt, file: InputFile, offset: number): number {
  const { assembly } = prompt;
  const { count, withWrapper } = tokensOf(prompt);
  const stable = sectionsIn(prompt, 'stable');
  const later = stable.slice(
    stable.indexOf(contributionsOf(assembly, file.path)[0]?.section as Section) + 1,
  );
  const rest = clipTo(sentSpans(assembly, file.path, 'stable'), { start: offset, end: Infinity });
  const own = count(rest.map((span) => textAt(file.source?.text ?? '', span)).join(''));
  return own + sum(later.map(withWrapper));
}

/** As plain sentences. */
export function describeEditCost(
  prompt: ResolvedPrompt,
  file: InputFile,
  span: Span,
): string | undefined {
  const { caching, volatilePlace } = prompt.discovery;
  const all = `about ${formatNumber(tokensOf(prompt).stable)} cached tokens`;
  const isCutAway = file.status === 'truncated' && sizeOfSpan(prompt, file, span).reach === 'none';
  const zone = zoneAt(prompt, file, span);
  if (zone === 'unknown') return caching.zones.unknown;
  if (isBelowUselessBoundary(prompt, file, span) || (isCutAway && file.role === 'instructions')) {
    return `An edit that changes the file's length costs ${all}, as the cut's marker states that length.`;
  }
  if (zone === 'volatile') {
    const isPlace = boundaryIn(prompt.assembly, file.path) ?? volatilePlace?.path === file.path;
    const caveat = (isPlace && volatilePlace?.caveat) || '';
    return `An edit here costs no cached tokens of the system prompt. ${caveat}`.trim();
  }
  const rest = formatNumber(stableTokensFrom(prompt, file, span.start));
  const cost = `An edit here costs ${all}, or ${rest} if the provider caches up to the first change.`;
  return caching.isMild ? `${cost} ${caching.cost}` : cost;
}
