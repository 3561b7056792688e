import { sum } from '../../base/sum';
import { isBlank } from '../../base/text/lines';
import { subtract, textAt } from '../../base/text/spans';
import {
  fromSource,
  generated,
  sizeOf,
  sourceSpans,
  textOf,
  type Traced,
} from '../../base/text/traced';
import type { Budget, Limit, Omission, Pool } from '../../model/assembly';
import type { BootstrapFile } from './bootstrap-files';
import { cut } from './cut';
import type { ReleaseRules } from './releases';
import type { Settings } from './settings';
import { clip } from './surrogates';

/** With less than this left, no further file is even tried. */
export const MIN_ROOM = 64;

/** What the limits leave of a file. */
export interface Allotment<File> {
  readonly file: File;
  /** Empty when the file is left out, heading and all. */
  readonly body: Traced;
  /** Absent for a file that is only a `[MISSING]` marker. */
  readonly budget?: Budget;
  readonly shortfall?: 'file-limit' | 'total-limit';
}

/** One file after the limits, and before the clean-up. */
export interface BudgetedFile extends Allotment<BootstrapFile> {
  readonly lost: readonly Omission[];
}

function limitOf(
  file: BootstrapFile,
  { fileLimit }: Settings,
  { userFileLimit }: ReleaseRules,
): Limit {
  if (file.name !== 'USER.md' || !userFileLimit || userFileLimit > fileLimit.value)
    return fileLimit;
  const source = 'fixed for USER.md; no setting raises it';
  return { value: userFileLimit, unit: 'characters', source };
}

/** `undefined` when the harness takes the file for absent. */
function trimmedText({ source, refusal }: BootstrapFile, rules: ReleaseRules): string | undefined {
  if (refusal && rules.marksUnreadable) return `[UNREADABLE: ${refusal.marker}]`;
  return source?.text.trimEnd();
}

export const missingText = (path: string): string => `[MISSING] Expected at: ${path}`;

function missingMarker({ promptPath }: BootstrapFile, room: number, rules: ReleaseRules): Traced {
  const marker = generated(missingText(promptPath));
  if (sizeOf(marker) <= room) return marker;
  return room <= 3
    ? clip(marker, room, rules)
    : [...clip(marker, room - 1, rules), ...generated('…')];
}

function applyLimits(
  file: BootstrapFile,
  text: string,
  limit: Limit,
  room: number,
  rules: ReleaseRules,
): BudgetedFile {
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

/** What the file would take if the total were no object. */
const demandOf = ({ body, budget, shortfall }: Allotment<unknown>): number =>
  budget && shortfall === 'total-limit' ? Math.min(budget.used, budget.limit.value) : sizeOf(body);

export function totalPool(
  allotments: readonly Allotment<Pick<BootstrapFile, 'path' | 'source'>>[],
  limit: Limit,
): Pool {
  const spenders = allotments
    .filter(({ file, body }) => file.source && body.length > 0)
    .map(({ file, body }) => ({ path: file.path, charged: sizeOf(body) }));
  return { name: 'total', used: sum(allotments.map(demandOf)), limit, isEstimate: false, spenders };
}

/** Spends the total budget on the files in load order. */
export function spendBudget(
  files: readonly BootstrapFile[],
  settings: Settings,
  rules: ReleaseRules,
): { budgeted: BudgetedFile[]; pool: Pool } {
  const limit = settings.totalLimit;
  let left = limit.value;

  const budgeted = files.map((file): BudgetedFile => {
    const text = trimmedText(file, rules);
    if (text !== undefined && left < MIN_ROOM) left = 0;
    const result: BudgetedFile =
      text === undefined
        ? { file, body: missingMarker(file, left, rules), lost: [] }
        : applyLimits(file, text, limitOf(file, settings, rules), left, rules);
    left -= sizeOf(result.body);

    return result;
  });
  return { budgeted, pool: totalPool(budgeted, limit) };
}
