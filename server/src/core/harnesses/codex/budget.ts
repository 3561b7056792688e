import { memoize } from '../../base/memoize';
import { sum } from '../../base/sum';
import type { SourceText } from '../../base/text/source';
import { fromSource, generated, textOf, type Traced } from '../../base/text/traced';
import type { Pool } from '../../model/assembly';
import type { ProjectLimit } from './limit';
import type { Chosen } from './selection';
import { isEmpty } from './white-space';

/** As saved: a byte that is not UTF-8 costs one, though it is sent as a character of three. */
const bytesOf = memoize(({ text, bytes }: SourceText) => bytes?.length ?? Buffer.byteLength(text));

/** What the first `room` bytes say. A character that the cut splits becomes one U+FFFD. */
function headOf(source: SourceText, room: number): Traced {
  const { text, bytes } = source;
  if (bytesOf(source) <= room) return fromSource(text, { start: 0, end: text.length });
  const head = (bytes ?? Buffer.from(text.slice(0, room + 1))).subarray(0, room);
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const end = decoder.decode(head, { stream: true }).length;
  return [...fromSource(text, { start: 0, end }), ...generated(decoder.decode())];
}

/** A file with what is sent of it, which is nothing when no room is left. */
export type FileWithBody = Chosen & { readonly body: Traced };

/** Spends the one budget in order, so that the closest file is the first to be lost. */
export function spendBudget(
  files: readonly Chosen[],
  limit: ProjectLimit,
): { loaded: FileWithBody[]; pool: Pool } {
  let room = limit.value;
  const shares = files.map((file) => {
    const used = bytesOf(file.source);
    const head = headOf(file.source, room);
    // When only white space fits, the file is passed over and the room goes to the next.
    const body = isEmpty(textOf(head)) ? [] : head;
    const charged = body.length > 0 ? Math.min(used, room) : 0;
    room -= charged;
    return { file, body, used, charged };
  });
  const needed = sum(shares.map(({ used }) => used));
  const pool: Pool = {
    name: 'instruction chain',
    isEstimate: false,
    used: needed,
    limit,
    awaitsTrust: needed <= (limit.onceTrusted ?? -1),
    spenders: shares.flatMap(({ file: { path }, charged }) => (charged ? { path, charged } : [])),
  };
  const loaded = shares.map(({ file, body, used, charged }) => ({
    ...file,
    body,
    budget: { used, limit },
    cutBy: charged < used ? pool : undefined,
  }));
  return { loaded, pool };
}
