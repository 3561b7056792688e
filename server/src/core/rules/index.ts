import type { Code, Finding } from '../finding';
import type { Subject } from '../inspect';
import { namesFile } from '../project-file';
import { boundaryMisplaced } from './boundary-misplaced';
import { dropped } from './dropped';
import { frequentlyEdited } from './frequently-edited';
import { garbled } from './garbled';
import { nearLimit } from './near-limit';
import { notLoaded } from './not-loaded';
import { overBudget } from './over-budget';
import { secretInPrompt } from './secret-in-prompt';
import { truncated } from './truncated';
import { volatileInStable } from './volatile-in-stable';

/** The other codes come from the harnesses themselves. */
const RULES: Partial<Record<Code, (subject: Subject) => Finding[]>> = {
  truncated,
  dropped,
  'near-limit': nearLimit,
  'over-budget': overBudget,
  'not-loaded': notLoaded,
  garbled,
  'volatile-in-stable': volatileInStable,
  'frequently-edited': frequentlyEdited,
  'boundary-misplaced': boundaryMisplaced,
  'secret-in-prompt': secretInPrompt,
};

const isIgnored = (subject: Subject, finding: Finding): boolean =>
  (subject.choices.ignore ?? []).some(
    ({ code = finding.code, match = finding.match, file }) =>
      code === finding.code &&
      match === finding.match &&
      (file === undefined || namesFile(subject.host, subject.project, file, finding.path)),
  );

export function runRules(subject: Subject): Finding[] {
  const { project, discovery } = subject;
  const levels = subject.choices.rules ?? {};
  const found = Object.entries(RULES).flatMap(([code, rule]) =>
    levels[code as Code] === 'off' ? [] : rule(subject),
  );
  const order = new Map(subject.assembly.files.map(({ path }, index) => [path, index]));
  const rank = ({ path }: Finding): number => order.get(path) ?? -1;
  return [
    ...project.findings,
    ...discovery.findings,
    ...found,
    ...(discovery.check?.(subject) ?? []),
  ]
    .flatMap((finding): Finding[] => {
      const level = levels[finding.code] ?? finding.severity;
      if (level === 'off' || isIgnored(subject, finding)) return [];
      // A hint only fades text; it is not a problem to be made louder.
      return [finding.severity === 'hint' ? finding : { ...finding, severity: level }];
    })
    .sort((a, b) => rank(a) - rank(b) || (a.path === b.path ? a.span.start - b.span.start : 0));
}
