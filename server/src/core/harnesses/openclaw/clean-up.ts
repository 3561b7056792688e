import type { Omission } from '../../model/assembly';
import { sha256 } from '../../base/text/sha256';
import { matchSpans, spanOfMatch, textAt, type Span } from '../../base/text/spans';
import { remove, select, sourceSpans, textOf, type Traced } from '../../base/text/traced';
import type { FileName, ReleaseRules } from './releases';

const ENTRY_START = /(?<=\n)(?:- |#{1,6}(?=\s|$))/g;
const PROJECT_NOTE = /<!--\s*project\s*:([^>]*?)(?:-->|>|$)/gi;
const HEARTBEAT_PROMPT =
  /Default heartbeat prompt:(\r?)\n`(Read HEARTBEAT\.md if it exists[^`\r\n]*HEARTBEAT_OK\.)`/g;
/** Of the one wording that releases up to 2026.7 remove. */
const STOCK_PROMPT_HASH = '7578db615862';
const HALF_PAIR = /[\uD800-\uDFFF]/gu;

function inactiveProjectEntries(text: string, activeProjects: readonly string[]): Span[] {
  if (!text.includes('<!--') || text.search(PROJECT_NOTE) === -1) return [];
  const starts = [0, ...matchSpans(text, ENTRY_START).map(({ start }) => start)];
  const dropped = starts
    .map((start, index) => ({ start, end: starts[index + 1] ?? text.length }))
    .filter((entry) =>
      Array.from(textAt(text, entry).matchAll(PROJECT_NOTE))
        .flatMap(([, keys = '']) => keys.split(';'))
        .some((key) => !activeProjects.includes(key.trim())),
    );
  // Whatever ends up last loses its line end, as the harness joins the lines that it keeps.
  const keptEnd = dropped.reduceRight(
    (end, entry) => (entry.end === end ? entry.start : end),
    text.length,
  );
  if (keptEnd === text.length || keptEnd === 0) return dropped;
  return [...dropped, { start: keptEnd - (text[keptEnd - 2] === '\r' ? 2 : 1), end: keptEnd }];
}

const heartbeatSpans = (text: string, rules: ReleaseRules): Span[] =>
  Array.from(text.matchAll(HEARTBEAT_PROMPT))
    .filter(
      ([, carriageReturn, wording = '']) =>
        rules.line !== '2026.7' || (!carriageReturn && sha256(wording, 12) === STOCK_PROMPT_HASH),
    )
    .map(spanOfMatch);

/** What the harness does to a file after the limits. The order matters, and nothing is trimmed. */
export function cleanUp(
  name: FileName,
  budgeted: Traced,
  rules: ReleaseRules,
  activeProjects: readonly string[],
): { body: Traced; omissions: Omission[] } {
  let body = budgeted;
  let text = textOf(body);
  const omissions: Omission[] = [];
  function drop(spans: readonly Span[], cause?: Omit<Omission, 'span'>): void {
    if (spans.length === 0) return;
    if (cause)
      for (const span of sourceSpans(select(body, spans))) omissions.push({ ...cause, span });
    body = remove(body, spans);
    text = textOf(body);
  }

  if (rules.dropsProjectEntries && (name === 'MEMORY.md' || name === 'USER.md')) {
    const detail = 'This entry is scoped to a project, and is sent only while that is active.';
    drop(inactiveProjectEntries(text, activeProjects), { reason: 'filtered', detail });
  }
  const detail = 'OpenClaw removes this passage, which came with an older template.';
  // A plain search is several times quicker than a pattern that finds nothing.
  if (text.includes('HEARTBEAT_OK')) {
    drop(heartbeatSpans(text, rules), { reason: 'filtered', detail });
  }
  drop(matchSpans(text, /\n{3,}/g).map(({ start, end }) => ({ start: start + 2, end })));
  if (text.includes('\r')) drop(matchSpans(text, /\r(?=\n)/g));
  if (!text.isWellFormed()) drop(matchSpans(text, HALF_PAIR), { reason: 'limit' });
  return { body, omissions };
}
