import type { Finding } from '../../model/finding';
import type { SourceText } from '../../base/text/source';
import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import { redact } from '../../base/syntax/secrets';
import { linesOf } from '../../base/text/lines';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { measure } from '../../base/text/measure';
import { overlaps, textAt, type Span } from '../../base/text/spans';
import { abbreviate, countOf, formatNumber, listOf } from '../../base/text/wording';
import {
  biggestSpenders,
  catalogueFinding,
  describeLimit,
  limitLocation,
  limitSeverity,
} from './describe';

/** The lines, and the headings whose own text is touched. */
function whereLost(source: SourceText, lost: readonly Span[]): string {
  const lines = linesOf(source);
  const first = lines.lineAt(lost[0]?.start ?? 0) + 1;
  const last = lines.lineAt((lost.at(-1)?.end ?? 1) - 1) + 1;
  const place = first === last ? `line ${first}` : `lines ${first}–${last}`;
  const titles: string[] = [];
  let next = 0;
  for (const [index, { title, start }] of outlineOf(source).headings.entries()) {
    const end = outlineOf(source).headings[index + 1]?.start ?? source.text.length;
    while ((lost[next]?.end ?? Infinity) <= start) next++;
    const span = lost[next];
    if (span && overlaps(span, { start, end })) titles.push(title);
  }
  const named = titles.map((title, index) =>
    index < 5 ? `"${abbreviate(redact(title), 40)}"` : '',
  );
  return titles.length > 0 ? `${place}, under ${listOf(named, 5)}` : place;
}

/** Text that a limit cuts out of a file. */
export function truncated(prompt: ResolvedPrompt): Finding[] {
  const { name } = prompt.harness;
  const findings = prompt.assembly.files.flatMap((file): Finding[] => {
    const { source, budget, cutBy } = file;
    if (file.status !== 'truncated' || !source || !budget) return [];
    const lost = omitted(file, 'limit');
    const [span] = lost;
    if (!span) return [];
    const spenders = cutBy && biggestSpenders(prompt, cutBy, file);
    const cause = cutBy
      ? `${name}'s ${cutBy.name} limit of ${describeLimit(cutBy.limit)} runs out here.${spenders?.sentence}`
      : `It has ${formatNumber(budget.used)}, and ${name}'s limit is ${describeLimit(budget.limit)}.`;
    const { unit } = budget.limit;
    const size = countOf(
      measure(lost.map((each) => textAt(source.text, each)).join(''), unit),
      unit,
    );
    return [
      {
        code: 'truncated',
        severity: limitSeverity(prompt, 'error'),
        path: file.path,
        span,
        faded: lost,
        message: `${size} of ${file.title} never reach the model: ${whereLost(source, lost)}. ${cause}`,
        related: [...limitLocation((cutBy ?? budget).limit), ...(spenders?.related ?? [])],
      },
    ];
  });
  return [
    ...findings,
    ...catalogueFinding(prompt, 'truncated', 'shortens or omits the description of'),
  ];
}
