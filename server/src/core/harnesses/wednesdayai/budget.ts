import type { Budget, Limit, Pool } from '../../model';
import { fromSource, generated, sizeOf, slice, type Traced } from '../../text/traced';
import { sum } from '../../tokens';
import type { ContextFile } from './context-files';
import { BASE_RULES } from './fork-base';

/** With less than this left, the remaining files are dropped. */
const MIN_ROOM = 64;

/** One file after the limits. */
export interface Fitted {
  readonly file: ContextFile;
  /** Empty when the file is left out, heading and all. */
  readonly body: Traced;
  /** Absent for a file that could not be read. */
  readonly budget?: Budget;
  readonly shortfall?: 'file-limit' | 'total-limit';
}

/** Unlike in later releases of OpenClaw, the marker takes no room from the head and the tail. */
function cutMiddle(name: string, text: string, limit: number): Traced {
  const head = Math.floor(BASE_RULES.cutShares.head * limit);
  const tail = Math.floor(BASE_RULES.cutShares.tail * limit);
  return [
    ...fromSource(text, { start: 0, end: head }),
    ...generated(
      `\n\n[...truncated, read ${name} for full content...]\n` +
        `…(truncated ${name}: kept ${head}+${tail} chars of ${text.length})…\n\n`,
    ),
    ...fromSource(text, { start: text.length - tail, end: text.length }),
  ];
}

function clip(body: Traced, room: number): Traced {
  if (sizeOf(body) <= room) return body;
  return room > 0 ? [...slice(body, 0, room - 1), ...generated('…')] : [];
}

function fit(file: ContextFile, room: number): Fitted {
  if (!file.source) {
    return { file, body: clip(generated(`[MISSING] Expected at: ${file.promptPath}`), room) };
  }
  const { limit } = file.rule;
  const text = file.source.text.trimEnd();
  const budget = { used: text.length, limit };
  const allowed = Math.min(limit.value, room);
  if (text.length <= allowed) {
    return { file, body: fromSource(text, { start: 0, end: text.length }), budget };
  }
  const body = clip(cutMiddle(file.name, text, allowed), room);
  return { file, body, budget, shortfall: room < limit.value ? 'total-limit' : 'file-limit' };
}

/** What the file would take if the total were no object. */
const demandOf = ({ body, budget, shortfall }: Fitted): number =>
  budget && shortfall === 'total-limit' ? Math.min(budget.used, budget.limit.value) : sizeOf(body);

/** Spends the total limit on the files in order. */
export function spendBudget(
  files: readonly ContextFile[],
  limit: Limit,
): { fitted: Fitted[]; pool: Pool } {
  let left = limit.value;
  const fitted = files.map((file) => {
    const result = fit(file, left < MIN_ROOM ? 0 : left);
    left -= sizeOf(result.body);
    return result;
  });
  const spenders = fitted
    .filter(({ file, body }) => file.source && body.length > 0)
    .map(({ file, body }) => ({ path: file.path, charged: sizeOf(body) }));
  const used = sum(fitted.map(demandOf));
  return { fitted, pool: { name: 'total', used, limit, isEstimate: false, spenders } };
}
