import type { Finding } from '../finding';
import { omitted } from '../input-file';
import type { Subject } from '../inspect';
import {
  biggestSpenders,
  catalogueFinding,
  describeLimit,
  limitLocation,
  limitSeverity,
} from './describe';

/** A file that finds a shared budget already spent. */
export function dropped(subject: Subject): Finding[] {
  const findings = subject.assembly.files.flatMap((file): Finding[] => {
    const { cutBy } = file;
    if (file.status !== 'dropped' || file.role !== 'instructions' || !cutBy) return [];
    const lost = omitted(file, 'limit');
    const [span] = lost;
    if (!span) return [];
    const { sentence, related } = biggestSpenders(subject, cutBy, file);
    return [
      {
        code: 'dropped',
        severity: limitSeverity(subject, 'error'),
        path: file.path,
        span,
        faded: lost,
        message: `None of ${file.title} reaches the model: the ${cutBy.name} limit of ${describeLimit(cutBy.limit)} is spent before it loads.${sentence}`,
        related: [...related, ...limitLocation(cutBy.limit)],
      },
    ];
  });
  return [...findings, ...catalogueFinding(subject, 'dropped', 'leaves out')];
}
