// How much the list of skills may take, and which entries keep their descriptions beyond that.
import { nodeAt } from '../../../base/syntax/json';
import { sum } from '../../../base/sum';
import type { Limit } from '../../../model/assembly';
import { stateOf } from '../admission';
import type { LaunchContext } from '../launch';
import { BUDGET_VARIABLE, FRACTION_KEY } from '../skill-settings';

const DEFAULT_FRACTION = 0.01;
const HALF_LIFE = 7 * 24 * 60 * 60 * 1000;
const LEAST_WEIGHT = 0.1;
/** Up to 4.6. Claude Code takes any other model to have a million tokens, of three characters each. */
const EARLIER_MODEL = /claude-[23]\b|(?:opus|sonnet|haiku)-4\b(?!-(?:[7-9]|1\d)\b)/;

/** An entry's claim on the budget. */
export interface Claim {
  readonly name: string;
  readonly width: number;
  /** With its name alone; the same as `width` for one that is never shortened. */
  readonly leastWidth: number;
}

function windowInCharacters(model: string): number {
  if (!EARLIER_MODEL.test(model)) return 3_000_000;
  return /\[1m\]/i.test(model) ? 4_000_000 : 800_000;
}

export function limitFor({ settings, model }: LaunchContext): Limit {
  const { fixedBudget, fraction, fractionSetting } = settings.skills;
  if (fixedBudget) return { ...fixedBudget, unit: 'characters', source: BUDGET_VARIABLE };
  const scale = windowInCharacters(model);
  return {
    value: Math.max(1, Math.floor(scale * (fraction?.value ?? DEFAULT_FRACTION))),
    unit: 'characters',
    source: `${fraction ? '' : 'the default of '}${FRACTION_KEY}, for ${model}`,
    location: fraction?.origin,
    setting: fractionSetting && { ...fractionSetting, scale },
  };
}

/** How often the user has called it on this machine, with old uses counting less. */
function scoreOf(context: LaunchContext, name: string): number {
  const [count, last] = ['usageCount', 'lastUsedAt'].map((key) =>
    Number(nodeAt(stateOf(context), 'skillUsage', name, key)?.value),
  );
  const age = context.host.now.getTime() - (last ?? 0);
  return (count ?? 0) * Math.max(0.5 ** (age / HALF_LIFE), LEAST_WEIGHT) || 0;
}

export const widthOfList = (widths: readonly number[]): number =>
  sum(widths) + Math.max(0, widths.length - 1);

/** Every name stays. Descriptions come back whole, each if it still fits, the most used first. */
export function cutToNames<Entry extends Claim>(
  context: LaunchContext,
  entries: readonly Entry[],
  limit: number,
): Set<Entry> {
  const cut = new Set<Entry>();
  if (widthOfList(entries.map(({ width }) => width)) <= limit) return cut;
  let room = limit - widthOfList(entries.map(({ leastWidth }) => leastWidth));
  const ranked = entries
    .filter(({ width, leastWidth }) => width > leastWidth)
    .map((entry) => ({ entry, score: scoreOf(context, entry.name) }))
    .sort((a, b) => b.score - a.score);
  for (const { entry } of ranked) {
    const extra = entry.width - entry.leastWidth;
    if (extra <= room) room -= extra;
    else cut.add(entry);
  }
  return cut;
}
