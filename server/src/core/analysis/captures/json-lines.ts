// A trace grows without bound, so it is searched from its end, and only so far.
import { MAX_FILE_BYTES, type OpenFile } from '../../base/files/host';
import { BOM } from '../../base/text/lines';
import type { Span } from '../../base/text/spans';
import type { Captured, Selector } from '../../model/capture';

export const MAX_SEARCHED_BYTES = 128 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const OPENING_CHUNK_BYTES = 64 * 1024;
const HEAD_BYTES = 1024;
const LINE_FEED = 0x0a;

/** In bytes. */
interface Line extends Span {
  readonly head: string;
}

/** The last line first. One chunk is held at a time, however long a line is. */
function* linesBackwards(file: OpenFile): Generator<Line> {
  const floor = Math.max(0, file.bytes - MAX_SEARCHED_BYTES);
  let end = file.bytes;
  for (let top = file.bytes; top > floor; top -= CHUNK_BYTES) {
    const bottom = Math.max(floor, top - CHUNK_BYTES);
    const chunk = file.slice(bottom, top + HEAD_BYTES);
    for (let at = top - bottom; at >= 0;) {
      at = at > 0 ? chunk.lastIndexOf(LINE_FEED, at - 1) : -1;
      if (at === -1 && bottom > 0) break;
      const start = bottom + at + 1;
      const head = chunk.toString('utf8', at + 1, Math.min(at + 1 + HEAD_BYTES, end - bottom));
      if (start < end) yield { start, end, head };
      end = start - 1;
    }
  }
}

/** The parser's message is dropped, since it would quote the conversation. */
export function parseRecord(text: string): unknown {
  try {
    return JSON.parse(text.startsWith(BOM) ? text.slice(1) : text);
  } catch {
    return undefined;
  }
}

/** A line that is half written, or too long to parse, is passed over. */
export function lastRecord(file: OpenFile, selector: Selector): Captured | undefined {
  for (const { start, end, head } of linesBackwards(file)) {
    if (!head.trimStart().startsWith('{') || end - start > MAX_FILE_BYTES) continue;
    const verdict = selector.triage?.(head) ?? 'read';
    if (verdict === 'stop') break;
    const captured =
      verdict === 'read' && selector.read(parseRecord(file.slice(start, end).toString()));
    if (captured) return captured;
  }
  return undefined;
}

/** A conversation's log opens with its prompt, so however long it grows, only its start is read. */
const MAX_OPENING_BYTES = 4 * 1024 * 1024;

/** The records at the start of a log, parsed only as they are asked for. A broken line gives `undefined`. */
export function* firstRecords(file: OpenFile): Generator<unknown> {
  let pending = Buffer.alloc(0);
  for (let at = 0; at < Math.min(file.bytes, MAX_OPENING_BYTES); at += OPENING_CHUNK_BYTES) {
    pending = Buffer.concat([pending, file.slice(at, at + OPENING_CHUNK_BYTES)]);
    for (let end; (end = pending.indexOf(LINE_FEED)) !== -1; pending = pending.subarray(end + 1)) {
      yield parseRecord(pending.toString('utf8', 0, end));
    }
  }
  if (file.bytes <= MAX_OPENING_BYTES) yield parseRecord(pending.toString());
}
