import type { Finding, Severity } from '../../model/finding';
import type { ResolvedPrompt } from '../../contract/harness';
import type { InputFile, Limit, Pool } from '../../model/assembly';
import { linesOf } from '../../base/text/lines';
import { FILE_START, type Span } from '../../base/text/spans';
import { countOf, formatNumber, listOf } from '../../base/text/wording';

/** Where a finding about a whole file goes. */
export const firstLine = ({ source }: InputFile): Span =>
  source ? linesOf(source).content(0) : FILE_START;

/** "20,000 characters (the default of bootstrapMaxChars)". */
export const describeLimit = ({ value, unit, source }: Limit): string =>
  `${countOf(value, unit)} (${source})`;

/** A harness that was only assumed may have no such limit, and one that is implied may not be used. */
export function limitSeverity({ workspace }: ResolvedPrompt, usual: Severity): Severity {
  if (workspace.confidence === 'assumed') return 'information';
  return workspace.confidence === 'implied' ? 'warning' : usual;
}

export const limitLocation = ({ location }: Limit): NonNullable<Finding['related']> =>
  location ? [{ path: location.path, span: location.span, message: 'The limit is set here.' }] : [];

/** The files that took most of a shared budget, other than `victim`. */
export function biggestSpenders(
  { assembly }: ResolvedPrompt,
  pool: Pool,
  victim: InputFile,
): { sentence: string; related: NonNullable<Finding['related']> } {
  const spenders = pool.spenders
    .filter(({ path }) => path !== victim.path)
    .toSorted((a, b) => b.charged - a.charged)
    .slice(0, 3)
    .flatMap(({ path, charged }) => {
      const file = assembly.files.find((each) => each.path === path);
      return file ? [{ file, charged }] : [];
    });
  const names = spenders.map(({ file, charged }) => `${file.title} (${formatNumber(charged)})`);
  return {
    sentence: spenders.length > 0 ? ` It went mostly to ${listOf(names)}.` : '',
    related: spenders.map(({ file, charged }) => ({
      path: file.path,
      span: firstLine(file),
      message: `${file.title} takes ${countOf(charged, pool.limit.unit)}.`,
    })),
  };
}

/** One finding for all the entries of a catalogue with this status, as they share one cause. */
export function catalogueFinding(
  prompt: ResolvedPrompt,
  status: 'truncated' | 'dropped',
  outcome: string,
): Finding[] {
  const files = prompt.assembly.files.filter(
    (file) => file.role === 'listed' && file.status === status,
  );
  const [first] = files;
  const pool = first?.cutBy;
  if (!first || !pool) return [];
  const cause =
    pool.used > pool.limit.value
      ? `needs ${pool.isEstimate ? 'about ' : ''}${formatNumber(pool.used)}, over its limit of ${describeLimit(pool.limit)}`
      : 'has more entries than it may list';
  const titles = listOf(
    files.map(({ title }) => title),
    3,
  );
  const doubt = pool.isEstimate
    ? " This is an estimate, as the harness's own entries count too."
    : '';
  return [
    {
      code: status,
      severity: limitSeverity(prompt, pool.isEstimate ? 'warning' : 'error'),
      path: first.path,
      span: first.omissions.find(({ reason }) => reason === 'limit')?.span ?? firstLine(first),
      message: `${prompt.harness.name}'s ${pool.name} ${cause}, so it ${outcome} ${titles}.${doubt}`,
      related: limitLocation(pool.limit),
    },
  ];
}
