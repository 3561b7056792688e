import type { Code, Finding } from '../../model/finding';
import type { ResolvedPrompt } from '../../contract/harness';
import { namesFile } from '../../config/project-file';
import { boundaryMisplaced } from './boundary-misplaced';
import { deadPointer } from './dead-pointer';
import { linkAsText } from './link-as-text';
import { sentTwice } from './sent-twice';
import { dropped } from './dropped';
import { frequentlyEdited } from './frequently-edited';
import { garbled } from './garbled';
import { nearLimit } from './near-limit';
import { notLoaded } from './not-loaded';
import { overBudget } from './over-budget';
import { cappedSeverity, usualSeverity } from './severity';
import { secretInPrompt } from './secret-in-prompt';
import { truncated } from './truncated';
import { oneForEachText, volatileInStable } from './volatile-in-stable';
import type { RuleContext } from '../history';

/** The other codes, and most broken imports, come from the harnesses themselves. */
const RULES: Partial<Record<Code, (prompt: ResolvedPrompt) => Finding[]>> = {
  truncated,
  dropped,
  'near-limit': nearLimit,
  'over-budget': overBudget,
  'not-loaded': notLoaded,
  garbled,
  'volatile-in-stable': volatileInStable,
  'frequently-edited': frequentlyEdited,
  'boundary-misplaced': boundaryMisplaced,
  'broken-import': linkAsText,
  'dead-pointer': deadPointer,
  'sent-twice': sentTwice,
  'secret-in-prompt': secretInPrompt,
};

const isIgnored = (prompt: ResolvedPrompt, finding: Finding): boolean =>
  (prompt.userConfig.ignore ?? []).some(
    ({ code = finding.code, match = finding.match, file }) =>
      code === finding.code &&
      match === finding.match &&
      (file === undefined || namesFile(prompt.host, prompt.project, file, finding.path)),
  );

export function runRules(prompt: ResolvedPrompt): Finding[] {
  const { project, discovery } = prompt;
  const levels = prompt.userConfig.rules ?? {};
  const found = Object.entries(RULES).flatMap(([code, rule]) =>
    levels[code as Code] === 'off' ? [] : rule(prompt),
  );
  const order = new Map(prompt.assembly.files.map(({ path }, index) => [path, index]));
  const rank = ({ path }: Finding): number => order.get(path) ?? -1;
  return [
    ...project.findings,
    ...discovery.findings,
    ...oneForEachText(found),
    ...(discovery.check?.(prompt) ?? []),
  ]
    .flatMap((finding): Finding[] => {
      const level = levels[finding.code] ?? usualSeverity(prompt, finding);
      if (level === 'off' || isIgnored(prompt, finding)) return [];
      // A hint fades text or is a guess; it is not a problem to be made louder.
      return [
        finding.severity === 'hint'
          ? finding
          : { ...finding, severity: cappedSeverity(prompt, finding, level) },
      ];
    })
    .sort((a, b) => rank(a) - rank(b) || (a.path === b.path ? a.span.start - b.span.start : 0));
}

/** Text that is lost all the same, and so stays faded. */
export const ignoredCuts = (prompt: ResolvedPrompt): Finding[] =>
  prompt.userConfig.ignore?.length
    ? [...truncated(prompt), ...dropped(prompt)].filter((cut) => isIgnored(prompt, cut))
    : [];

export interface Inspection extends RuleContext {
  readonly findings: readonly Finding[];
  readonly ignoredCuts: readonly Finding[];
}
