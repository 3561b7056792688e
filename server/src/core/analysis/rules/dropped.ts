import type { Finding } from '../../model/finding';
import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import {
  biggestSpenders,
  catalogueFindings,
  cureFor,
  describeLimit,
  limitLocation,
  limitSeverity,
} from './describe';

/** A file that finds a shared budget already spent. */
export function dropped(prompt: ResolvedPrompt): Finding[] {
  const findings = prompt.assembly.files.flatMap((file): Finding[] => {
    const { cutBy } = file;
    if (file.status !== 'dropped' || file.role !== 'instructions' || !cutBy) return [];
    const lost = omitted(file, 'limit');
    const [span] = lost;
    if (!span) return [];
    const { sentence, related } = biggestSpenders(prompt, cutBy, file);
    const limit = `${prompt.harness.name}'s ${cutBy.name} limit of ${describeLimit(cutBy.limit)}`;
    const describe = (titles: string, they = 'they load'): string =>
      `None of ${titles} reaches the model. ${cureFor(cutBy, 'the files')} ${limit} is spent before ${they}.${sentence}`;
    return [
      {
        code: 'dropped',
        severity: limitSeverity(prompt, 'error'),
        path: file.path,
        span,
        faded: lost,
        message: describe(file.title, 'it loads'),
        cause: {
          key: limit + sentence,
          item: { path: file.path, span, title: file.title },
          describe,
        },
        related: [...related, ...limitLocation(cutBy.limit)],
      },
    ];
  });
  return [
    ...findings,
    ...catalogueFindings(prompt, 'dropped', (titles) => `The model is never told of ${titles}`),
  ];
}
