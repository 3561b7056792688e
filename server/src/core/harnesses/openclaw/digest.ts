// The lines that look like policy, which an AGENTS.md keeps when it is cut.
import { matchSpans, textAt, trimSpan, type Span } from '../../base/text/spans';
import {
  fromSource,
  generated,
  join,
  sizeOf,
  sourceSpans,
  type Traced,
} from '../../base/text/traced';
import type { ReleaseRules } from './releases';
import { clip, wholePairs } from './surrogates';

const MAX_LINE_LENGTH = 240;
const STRUCTURED = /^(?:#{1,6}|[-*+]|\d+[.)])\s+\S/;
const FENCE = /^(?:`{3,}|~{3,})/;
const STRONG =
  /\b(?:AGENTS\.md|scoped|required|must|never|do not|before subtree|security|secret|credential)\b/i;
const OTHER = /\b(?:owner|test|validation|command|commit|push|github|pr)\b/i;
const STRONG_CHINESE = /🔴|禁止|嚴禁|不得|絕不|絕對不|切勿/u;
const OTHER_CHINESE = /必須|務必|一律|紅線/u;

export interface Candidate {
  readonly isStrong: boolean;
  readonly size: number;
  /** The line, after its lead-in if it has one. Each includes its line end. */
  readonly lines: readonly Span[];
}

export interface Candidates {
  readonly text: string;
  readonly rules: ReleaseRules;
  readonly all: readonly Candidate[];
}

export interface Digest {
  readonly body: Traced;
  readonly rescued: readonly Span[];
  readonly omitted: number;
}

/** The line as the digest has it: trimmed, single-spaced and clipped. */
function normalise(text: string, line: Span, rules: ReleaseRules): { body: Traced; rescued: Span } {
  const { start, end } = trimSpan(text, line);
  const parts: Traced[] = [];
  let from = start;
  for (const gap of matchSpans(text.slice(start, end), /\s{2,}|[^\S ]/g)) {
    if (parts.length > MAX_LINE_LENGTH) break;
    parts.push(fromSource(text, { start: from, end: start + gap.start }));
    from = start + gap.end;
  }
  const body = join([...parts, fromSource(text, { start: from, end })], ' ');
  if (sizeOf(body) <= MAX_LINE_LENGTH) return { body, rescued: line };
  const kept = clip(body, MAX_LINE_LENGTH - 1, rules);
  const rescued = { start: line.start, end: sourceSpans(kept).at(-1)?.end ?? start };
  return { body: [...kept, ...generated('…')], rescued };
}

export function digestCandidates(text: string, rules: ReleaseRules): Candidates {
  const isExtended = rules.digest === 'extended';
  const all: Candidate[] = [];
  let leadIn: { span: Span; size: number } | undefined;
  for (const span of matchSpans(text, /[^\n]*\n?/g)) {
    const line = plainLine(textAt(text, span), rules);
    const isStrong = STRONG.test(line) || (isExtended && STRONG_CHINESE.test(line));
    const isCandidate =
      isStrong ||
      STRUCTURED.test(line) ||
      OTHER.test(line) ||
      (isExtended && OTHER_CHINESE.test(line));
    const isSkipped = line === '' || (isExtended && FENCE.test(line));
    if (isCandidate && !isSkipped) {
      const size = line.length + (leadIn ? leadIn.size + 1 : 0);
      all.push({ isStrong, size, lines: leadIn ? [leadIn.span, span] : [span] });
    }
    leadIn = isExtended && !isCandidate && !isSkipped ? { span, size: line.length } : undefined;
  }
  return { text, rules, all };
}

/** The text of `normalise`, without the cost of tracing every line of the file. */
function plainLine(line: string, rules: ReleaseRules): string {
  const spaced = line.trim().replace(/\s{2,}|[^\S ]/g, ' ');
  if (spaced.length <= MAX_LINE_LENGTH) return spaced;
  return `${textAt(spaced, wholePairs(spaced, { start: 0, end: MAX_LINE_LENGTH - 1 }, rules))}…`;
}

/** Strong lines first, then the others, each only if it fits; the result is in file order. */
export function digestOf({ text, rules, all }: Candidates, room: number): Digest {
  if (room <= 0) return { body: [], rescued: [], omitted: 0 };
  const picked = new Set<Candidate>();
  let used = 0;
  for (const candidate of [...all.filter(({ isStrong }) => isStrong), ...all]) {
    const cost = candidate.size + (picked.size > 0 ? 1 : 0);
    if (picked.has(candidate) || used + cost > room) continue;
    picked.add(candidate);
    used += cost;
  }
  const lines = all
    .filter((candidate) => picked.has(candidate))
    .flatMap((candidate) => candidate.lines.map((line) => normalise(text, line, rules)));
  return {
    body: join(
      lines.map(({ body }) => body),
      '\n',
    ),
    rescued: lines.map(({ rescued }) => rescued),
    omitted: all.length - picked.size,
  };
}
