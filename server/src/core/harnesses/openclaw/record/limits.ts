// Paths count against the limits, and a scratch path is longer. The limits grow by as much, so
// that every cut falls where it does on the user's machine.
import type { Scratch } from '../../../model/capture';
import { sum } from '../../../base/sum';
import { whyLeftOut, type Inputs } from '../assemble';
import { missingText, spendBudget } from '../budget';
import type { FoundSkills } from '../skills/discover';

export function totalLimitIn({ files, settings, rules }: Inputs, { place }: Scratch): number {
  const wanted = files.filter((file) => !whyLeftOut(file, 'main', settings, rules));
  const { budgeted, pool } = spendBudget(wanted, settings, rules);
  const firstCut = budgeted.find(({ shortfall }) => shortfall === 'total-limit')?.file;
  const growth = sum(
    files.slice(0, firstCut && files.indexOf(firstCut)).map((file) => {
      const { name, promptPath, source, refusal, isExtra } = file;
      if (isExtra) return 0;
      const marker = missingText(place(promptPath)).length;
      // In a scratch home set-up is never finished, so this marker is charged.
      if (name === 'BOOTSTRAP.md' && settings.isSetupCompleted) return marker;
      return source || refusal ? 0 : marker - missingText(promptPath).length;
    }),
  );
  const { value } = settings.totalLimit;
  return pool.used + growth > value ? value + growth : value;
}

export const skillsLimitIn = (
  { settings }: Inputs,
  { listed }: FoundSkills,
  { place }: Scratch,
): number =>
  settings.skillsLimit.value +
  sum(
    listed.map(({ location }) =>
      location.startsWith('~') ? 0 : place(location).length - location.length,
    ),
  );
