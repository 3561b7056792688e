import type { Budget, Limit, Omission, Pool } from '../../model';
import { isBlank } from '../../text/lines';
import { subtract, textAt } from '../../text/spans';
import { fromSource, generated, sizeOf, sourceSpans, textOf, type Traced } from '../../text/traced';
import type { BootstrapFile } from './bootstrap-files';
import { cut } from './cut';
import type { Rules } from './releases';
import type { Settings } from './settings';
import { clip } from './surrogates';

/** With less than this left, no further file is even tried. */
const MIN_ROOM = 64;

/** One file after the limits, and before the clean-up. */
export interface Fitted {
  readonly file: BootstrapFile;
  /** Empty when the file is left out, heading and all. */
  readonly body: Traced;
  /** Absent for a file that is only a `[MISSING]` marker. */
  readonly budget?: Budget;
  readonly shortfall?: 'file-limit' | 'total-limit';
  readonly lost: readonly Omission[];
}

function limitOf(file: BootstrapFile, { fileLimit }: Settings, { userFileLimit }: Rules): Limit {
  if (file.name !== 'USER.md' || !userFileLimit || userFileLimit > fileLimit.value)
    return fileLimit;
  const source = 'fixed for USER.md; no setting raises it';
  return { value: userFileLimit, unit: 'characters', source };
}

/** `undefined` when the harness takes the file for absent. */
function trimmedText({ source, refusal }: BootstrapFile, rules: Rules): string | undefined {
  if (refusal && rules.marksUnreadable) return `[UNREADABLE: ${refusal.marker}]`;
  return source?.text.trimEnd();
}

function missingMarker({ promptPath }: BootstrapFile, room: number, rules: Rules): Traced {
  const marker = generated(`[MISSING] Expected at: ${promptPath}`);
  if (sizeOf(marker) <= room) return marker;
  return room <= 3
    ? clip(marker, room, rules)
    : [...clip(marker, room - 1, rules), ...generated('…')];
}

function fit(file: BootstrapFile, text: string, limit: Limit, room: number, rules: Rules): Fitted {
  const whole = { start: 0, end: text.length };
  const budget = { used: text.length, limit };
  const allowed = Math.min(Math.max(1, limit.value), room);
  const traced = (body: Traced): Traced => (file.source ? body : generated(textOf(body)));
  if (text.length <= allowed) {
    return { file, body: traced(fromSource(text, whole)), budget, lost: [] };
  }
  const { body, rescued } =
    allowed > 0 ? cut(file.name, text, allowed, rules) : { body: [], rescued: [] };
  const lost = (file.source ? subtract([whole], [...sourceSpans(body), ...rescued]) : [])
    .filter((span) => rescued.length === 0 || !isBlank(textAt(text, span)))
    .map((span) => ({ span, reason: 'limit' as const }));
  const shortfall = room < limit.value ? 'total-limit' : 'file-limit';
  return { file, body: traced(body), budget, shortfall, lost };
}

/** Spends the total budget on the files in load order. */
export function spendBudget(
  files: readonly BootstrapFile[],
  settings: Settings,
  rules: Rules,
): { fitted: Fitted[]; pool: Pool } {
  const limit = settings.totalLimit;
  let left = limit.value;
  let wanted = 0;
  const fitted = files.map((file): Fitted => {
    const text = trimmedText(file, rules);
    if (text !== undefined && left < MIN_ROOM) left = 0;
    const result: Fitted =
      text === undefined
        ? { file, body: missingMarker(file, left, rules), lost: [] }
        : fit(file, text, limitOf(file, settings, rules), left, rules);
    left -= sizeOf(result.body);
    wanted +=
      result.budget && result.shortfall === 'total-limit'
        ? Math.min(result.budget.used, result.budget.limit.value)
        : sizeOf(result.body);
    return result;
  });
  const spenders = fitted
    .filter(({ file, body }) => file.source && body.length > 0)
    .map(({ file, body }) => ({ path: file.path, charged: sizeOf(body) }));
  return { fitted, pool: { name: 'total', used: wanted, limit, isEstimate: false, spenders } };
}
