// The fixed limit on the bytes of all prompt sources together.
import type { Finding } from '../../model/finding';
import type { Assembly, Limit, Pool } from '../../model/assembly';
import { firstLine } from '../../analysis/rules/describe';
import { fileAt } from '../../model/queries';
import { countOf } from '../../base/text/wording';
import { sum } from '../../base/sum';
import type { ContextFile } from './context-files';
import { NAME } from './fork-base';

const CEILING: Limit = {
  value: 8 * 1024 * 1024,
  unit: 'bytes',
  source: 'the fixed ceiling of 8 MiB on all prompt sources together',
};

/** An estimate, since what else counts as a source is not documented. */
export function ceilingPool(inlined: readonly ContextFile[]): Pool {
  const spenders = inlined.map(({ path, bytes }) => ({ path, charged: bytes }));
  const used = sum(spenders.map(({ charged }) => charged));
  return { name: 'source size', used, limit: CEILING, isEstimate: true, spenders };
}

/** What happens at the ceiling is not documented, so it is reported and nothing is cut for it. */
export function overCeiling(assembly: Assembly): Finding[] {
  const pool = assembly.pools.find(({ limit }) => limit === CEILING);
  let read = 0;
  const crossing = pool?.spenders.find(({ charged }) => (read += charged) > CEILING.value);
  const file = crossing && fileAt(assembly, crossing.path);
  if (!pool || !file) return [];
  return [
    {
      code: 'over-budget',
      severity: 'warning',
      path: file.path,
      span: firstLine(file),
      message: `The workspace files have ${countOf(pool.used, 'bytes')}, and ${NAME} reads at most 8 MiB of prompt sources. That ceiling is reached in ${file.title}. What happens there is not documented, so the preview may be wrong from this file on.`,
      match: 'ceiling',
    },
  ];
}
