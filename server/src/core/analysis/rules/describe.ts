import { sum } from '../../base/sum';
import { causedBy, type Finding, type Severity } from '../../model/finding';
import type { ResolvedPrompt } from '../../contract/harness';
import { omitted } from '../../model/input-file';
import type { Budget, InputFile, Limit, Pool } from '../../model/assembly';
import { linesOf } from '../../base/text/lines';
import { FILE_START, type Span } from '../../base/text/spans';
import { countOf, formatNumber, listOf } from '../../base/text/wording';

/** Where a finding about a whole file goes. */
export const firstLine = ({ source }: InputFile): Span =>
  source ? linesOf(source).content(0) : FILE_START;

/** "20,000 characters (the default of bootstrapMaxChars)". */
export const describeLimit = ({ value, unit, source }: Limit): string =>
  `${countOf(value, unit)} (${source})`;

/** What to do about a budget that is overspent, as a sentence. `what` completes "Shorten …". */
export function cureFor({ used, limit }: Budget, what: string, isEstimate = false): string {
  const excess = countOf(used - limit.value, limit.unit);
  const amount = used > limit.value ? ` by ${isEstimate ? 'about ' : ''}${excess}` : '';
  return `Shorten ${what}${amount}${limit.setting ? ', or raise the limit' : ''}.`;
}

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
  const tookMost = sum(spenders.map(({ charged }) => charged)) > pool.limit.value / 2;
  const lead = tookMost ? 'It went mostly to' : 'It is shared with';
  return {
    sentence: spenders.length > 0 ? ` ${lead} ${listOf(names)}.` : '',
    related: spenders.map(({ file, charged }) => ({
      path: file.path,
      span: firstLine(file),
      message: `${file.title} takes ${countOf(charged, pool.limit.unit)}.`,
    })),
  };
}

/** The entries of a catalogue that its shared limit cuts. They are reported as one. */
export function catalogueFindings(
  prompt: ResolvedPrompt,
  status: 'truncated' | 'dropped',
  describeLoss: (titles: string) => string,
): Finding[] {
  return prompt.assembly.files.flatMap((file): Finding[] => {
    const { path, title, cutBy: pool } = file;
    if (file.role !== 'listed' || file.status !== status || !pool) return [];
    const name = `${prompt.harness.name}'s ${pool.name}`;
    const why =
      pool.used > pool.limit.value
        ? `${cureFor(pool, 'the descriptions', pool.isEstimate)} ${name} needs ${pool.isEstimate ? 'about ' : ''}${formatNumber(pool.used)}, over its limit of ${describeLimit(pool.limit)}.`
        : `Remove some, as ${name} has more entries than it may list.`;
    const doubt = pool.isEstimate ? ' This is an estimate, as built-in entries count too.' : '';
    const describe = (titles: string): string => `${describeLoss(titles)}. ${why}${doubt}`;
    const lost = omitted(file, 'limit');
    const span = lost[0] ?? firstLine(file);
    return [
      {
        code: status,
        severity: limitSeverity(prompt, pool.isEstimate ? 'warning' : 'error'),
        ...causedBy({ key: pool.name, item: { path, span, title }, describe }),
        faded: lost.length > 0 ? lost : undefined,
        related: limitLocation(pool.limit),
      },
    ];
  });
}
