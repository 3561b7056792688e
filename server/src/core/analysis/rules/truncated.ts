import type { Finding } from '../../model/finding';
import type { SourceText } from '../../base/text/source';
import { omitted } from '../../model/input-file';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Budget } from '../../model/assembly';
import { linesOf } from '../../base/text/lines';
import { outlineOf } from '../../base/syntax/markdown/outline';
import { measure } from '../../base/text/measure';
import { overlaps, textAt, type Span } from '../../base/text/spans';
import { abbreviate } from '../../base/syntax/abbreviate';
import { countOf, formatNumber, listOf, percent } from '../../base/text/wording';
import {
  biggestSpenders,
  catalogueFindings,
  cureFor,
  describeLimit,
  limitLocation,
  limitSeverity,
} from './describe';

/** Below this share of the limit, what is kept falls short by more than a marker and a last line. */
const FULL_SHARE = 0.95;

/** The titles of the headings whose own text is touched. */
export function headingsTouched(source: SourceText, lost: readonly Span[]): string[] {
  const titles: string[] = [];
  let next = 0;
  for (const [index, { title, start }] of outlineOf(source).headings.entries()) {
    const end = outlineOf(source).headings[index + 1]?.start ?? source.text.length;
    while ((lost[next]?.end ?? Infinity) <= start) next++;
    const span = lost[next];
    if (span && overlaps(span, { start, end })) titles.push(title);
  }
  return titles;
}

function whereLost(source: SourceText, lost: readonly Span[]): string {
  const lines = linesOf(source);
  const first = lines.lineAt(lost[0]?.start ?? 0) + 1;
  const last = lines.lineAt((lost.at(-1)?.end ?? 1) - 1) + 1;
  const place = first === last ? `line ${first}` : `lines ${first}–${last}`;
  const titles = headingsTouched(source, lost);
  const named = titles.map((title, index) => (index < 5 ? `"${abbreviate(title, 40)}"` : ''));
  return titles.length > 0 ? `${place}, under ${listOf(named, 5)}` : place;
}

/** Some harnesses leave much of the limit unused once they cut, which surprises everyone. */
function whySoMuch(
  name: string,
  { used, limit }: Budget,
  lost: readonly Span[],
  size: number,
): string {
  const kept = used - size;
  if (kept <= 0 || size < 2 * (used - limit.value) || kept > FULL_SHARE * limit.value) return '';
  const parts =
    lost.length > 1 ? 'its start, its end and lines that look like rules' : 'its start and its end';
  return ` Once a file is over, ${name} keeps only ${parts}, here ${percent(kept, limit.value)} of the limit.`;
}

/** Text that a limit cuts out of a file. */
export function truncated(prompt: ResolvedPrompt): Finding[] {
  const { name } = prompt.harness;
  const findings = prompt.assembly.files.flatMap((file): Finding[] => {
    const { source, budget, cutBy } = file;
    if (file.status !== 'truncated' || !source || !budget) return [];
    const lost = omitted(file, 'limit');
    const [span] = lost;
    const isListed = file.role === 'listed';
    if (!span || (isListed && cutBy)) return [];
    const spenders = cutBy && biggestSpenders(prompt, cutBy, file);
    const { unit } = budget.limit;
    const size = measure(lost.map((each) => textAt(source.text, each)).join(''), unit);
    const keepsEnd = !isListed && (lost.at(-1)?.end ?? 0) < source.text.trimEnd().length;
    const cause = cutBy
      ? `${cureFor(cutBy, cutBy.spenders.length > 1 ? 'the files' : 'it')} ${name}'s ${cutBy.name} limit of ${describeLimit(cutBy.limit)} runs out here.${spenders?.sentence}`
      : `${cureFor(budget, isListed ? 'its description' : 'it')} It has ${formatNumber(budget.used)}, and ${name}'s limit is ${describeLimit(budget.limit)}.${keepsEnd ? whySoMuch(name, budget, lost, size) : ''}`;
    return [
      {
        code: 'truncated',
        severity: limitSeverity(prompt, 'error'),
        path: file.path,
        span,
        faded: lost,
        message: `${countOf(size, unit)} of ${file.title} never ${size === 1 ? 'reaches' : 'reach'} the model: ${whereLost(source, lost)}. ${cause}`,
        related: [...limitLocation((cutBy ?? budget).limit), ...(spenders?.related ?? [])],
      },
    ];
  });
  return [
    ...findings,
    ...catalogueFindings(
      prompt,
      'truncated',
      (titles) => `The model does not get the whole description of ${titles}`,
    ),
  ];
}
