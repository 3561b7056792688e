// How a file that is over its limit loses its middle.
import type { Span } from '../../base/text/spans';
import { fromSource, generated, join, sizeOf, type Traced } from '../../base/text/traced';
import { digestOf, digestCandidates, type Digest } from './digest';
import type { FileName, ReleaseRules } from './releases';
import { clip, wholePairs } from './surrogates';

const MIN_ROOM_FOR_LONG_MARKER = 16;
const MARKER_ROUNDS = 3;
const AGENTS_SHARES = { head: 0.45, tail: 0.15, digest: 0.35 };

export interface Cut {
  readonly body: Traced;
  /** Lines that are sent by way of the digest. */
  readonly rescued: readonly Span[];
}

const readTheRest = (name: string): string => `[...truncated, read ${name} for full content...]`;

function ends(text: string, head: number, tail: number, rules: ReleaseRules): [Traced, Traced] {
  const take = (span: Span): Traced => fromSource(text, wholePairs(text, span, rules));
  return [take({ start: 0, end: head }), take({ start: text.length - tail, end: text.length })];
}

/** Head, marker and tail. The marker states the sizes and takes room from them, hence the rounds. */
function cutMiddle(name: string, text: string, limit: number, rules: ReleaseRules): Traced {
  const longMarker = (head: number, tail: number): string =>
    `${head > 0 ? '\n' : ''}\n${readTheRest(name)}\n` +
    `…(truncated ${name}: kept ${head}+${tail} chars of ${text.length})…\n${tail > 0 ? '\n' : ''}`;
  const shortMarker = (head: number, tail: number): string =>
    `[…truncated ${head}+${tail}/${text.length}]`;
  const isRoomy = limit - longMarker(0, 0).length - 2 >= MIN_ROOM_FOR_LONG_MARKER;
  const marker = isRoomy ? longMarker : shortMarker;

  let head = 0;
  let tail = 0;
  for (let round = 0; round < MARKER_ROUNDS; round++) {
    const room = Math.max(0, limit - marker(head, tail).length);
    head = Math.floor(rules.cutShares.head * room);
    tail = Math.floor(rules.cutShares.tail * room);
  }
  const excess = (): number => head + tail + marker(head, tail).length - limit;
  while (excess() > 0 && head + tail > 0) {
    if (tail > 0) tail = Math.max(0, tail - excess());
    else head = Math.max(0, head - excess());
  }
  if (head + tail === 0 && 1 + marker(1, 0).length <= limit) head = 1;

  const [first, last] = ends(text, head, tail, rules);
  return [...first, ...generated(marker(head, tail)), ...last];
}

/** AGENTS.md keeps less of its ends, and between them a digest of lines that look like policy. */
function cutWithDigest(text: string, limit: number, rules: ReleaseRules): Cut {
  const candidates = digestCandidates(text, rules);
  let head = Math.floor(AGENTS_SHARES.head * limit);
  let tail = Math.floor(AGENTS_SHARES.tail * limit);
  let room = Math.floor(AGENTS_SHARES.digest * limit);
  let digest: Digest = digestOf(candidates, room);

  for (;;) {
    const [first, last] = ends(text, head, tail, rules);
    const size = sizeOf(digest.body);
    const parts = [
      first,
      generated(readTheRest('AGENTS.md')),
      generated(size > 0 ? '[Policy digest from AGENTS.md]' : ''),
      digest.body,
      generated(digest.omitted > 0 ? `[...${digest.omitted} more policy lines omitted...]` : ''),
      generated(
        `…(truncated AGENTS.md: kept ${head}+policy ${size}+${tail} chars of ${text.length})…`,
      ),
      last,
    ];
    const body = join(
      parts.filter((part) => part.length > 0),
      '\n',
    );
    const excess = sizeOf(body) - limit;
    if (excess <= 0 || (tail === 0 && head <= 1 && room === 0)) {
      return { body, rescued: digest.rescued };
    }
    if (tail > 0) tail = Math.max(0, tail - excess);
    else if (head > 1) head = Math.max(1, head - excess);
    else {
      room = Math.max(0, room - excess);
      digest = digestOf(candidates, room);
    }
  }
}

/** Fits `text`, which is already trimmed and longer than `limit`. */
export function cut(name: FileName, text: string, limit: number, rules: ReleaseRules): Cut {
  const { body, rescued } =
    name === 'AGENTS.md' && rules.digest !== 'none'
      ? cutWithDigest(text, limit, rules)
      : { body: cutMiddle(name, text, limit, rules), rescued: [] };
  return { body: clip(body, limit, rules), rescued };
}
