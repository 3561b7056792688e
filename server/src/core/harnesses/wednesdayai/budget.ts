import { fromSource, generated, sizeOf, slice, type Traced } from '../../base/text/traced';
import type { Limit } from '../../model/assembly';
import { MIN_ROOM, type Allotment } from '../openclaw/budget';
import type { ContextFile } from './context-files';
import { BASE_RULES } from './fork-base';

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

function applyLimits(file: ContextFile, room: number): Allotment<ContextFile> {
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

/** Spends the total limit on the files in order. */
export function spendBudget(files: readonly ContextFile[], limit: Limit): Allotment<ContextFile>[] {
  let left = limit.value;
  return files.map((file) => {
    const allotment = applyLimits(file, left < MIN_ROOM ? 0 : left);
    left -= sizeOf(allotment.body);
    return allotment;
  });
}
