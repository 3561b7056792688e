import type { Finding } from '../finding';
import type { Subject } from '../inspect';
import type { Budget, InputFile } from '../model';
import { countOf, percent } from '../text/wording';
import { describeLimit, firstLine, limitLocation } from './describe';

export const NEAR_PERCENT = 85;

const isNear = ({ used, limit }: Budget): boolean =>
  100 * used >= NEAR_PERCENT * limit.value && used <= limit.value;

const finding = (file: InputFile, name: string, { used, limit }: Budget, about = ''): Finding => ({
  code: 'near-limit',
  severity: 'information',
  path: file.path,
  span: firstLine(file),
  message: `${name} is at ${about}${percent(used, limit.value)} of its limit of ${describeLimit(limit)}, with room for ${about}${countOf(limit.value - used, limit.unit)}.`,
  related: limitLocation(limit),
});

/** A file, or a shared budget, that is almost full and not yet cut. */
export function nearLimit({ assembly: { files, pools } }: Subject): Finding[] {
  const isShared = ({ limit }: Budget): boolean => pools.some((pool) => pool.limit === limit);
  const ofFiles = files.flatMap((file) =>
    file.status === 'whole' && file.budget && isNear(file.budget) && !isShared(file.budget)
      ? finding(file, file.title, file.budget)
      : [],
  );
  const ofPools = pools.flatMap((pool) => {
    // The last to draw on it is the first to be cut.
    const last = files.find(({ path }) => path === pool.spenders.at(-1)?.path);
    if (!last || !isNear(pool) || files.some(({ cutBy }) => cutBy === pool)) return [];
    const about = pool.isEstimate ? 'about ' : '';
    return { ...finding(last, `The ${pool.name}`, pool, about), match: pool.name };
  });
  return [...ofFiles, ...ofPools];
}
