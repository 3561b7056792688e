import { isWithin } from '../../base/files/paths';
import { fileAt } from '../../model/queries';
import type { Finding } from '../../model/finding';
import type { ResolvedPrompt } from '../../contract/harness';
import type { Budget, InputFile } from '../../model/assembly';
import { countOf, formatNumber, percent } from '../../base/text/wording';
import { describeLimit, firstLine, limitLocation } from './describe';

export const NEAR_PERCENT = 85;

export const isNearLimit = ({ used, limit }: Budget): boolean =>
  100 * used >= NEAR_PERCENT * limit.value && used <= limit.value;

const finding = (
  harness: string,
  file: InputFile,
  name: string,
  { used, limit }: Budget,
  about = '',
): Finding => ({
  code: 'near-limit',
  severity: 'information',
  path: file.path,
  span: firstLine(file),
  message: `${name} is at ${about}${percent(used, limit.value)} of ${harness}'s limit of ${describeLimit(limit)}, with room for ${about}${countOf(limit.value - used, limit.unit)}.`,
  related: limitLocation(limit),
});

/** A file that fits, and so looks fine, while it leaves too little for one in a subfolder. */
function takesRoomBelow({ host, harness, assembly }: ResolvedPrompt): Finding[] {
  return assembly.files.flatMap(({ path, title, role, cutBy: pool, omissions }): Finding[] => {
    const span = omissions.find(({ reason }) => reason === 'limit')?.span;
    if (!pool || !span || role !== 'instructions') return [];
    const folder = host.path.dirname(path);
    const [biggest] = pool.spenders
      .filter((each) => host.path.dirname(each.path) !== folder)
      .filter((each) => isWithin(host, host.path.dirname(each.path), folder))
      .toSorted((a, b) => b.charged - a.charged);
    const above = biggest && fileAt(assembly, biggest.path);
    if (above?.status !== 'whole' || !biggest) return [];
    // A small file is not to blame for one that would be cut even without it.
    if (biggest.charged < Math.min(pool.used - pool.limit.value, pool.limit.value / 10)) return [];
    const describe = (titles: string): string =>
      `${above.title} takes ${formatNumber(biggest.charged)} of ${harness.name}'s limit of ${describeLimit(pool.limit)}, which leaves too little room for ${titles}.`;
    return [
      {
        code: 'near-limit',
        severity: 'information',
        path: above.path,
        span: firstLine(above),
        message: describe(title),
        match: 'room below',
        related: [{ path, span, message: `This affects ${title}.` }],
        cause: { key: above.path, item: { path, span, title }, describe },
      },
    ];
  });
}

/** A file, or a shared budget, that is almost full and not yet cut. */
export function nearLimit(prompt: ResolvedPrompt): Finding[] {
  const {
    harness,
    assembly: { files, pools },
  } = prompt;
  const isShared = ({ limit }: Budget): boolean => pools.some((pool) => pool.limit === limit);
  const ofFiles = files.flatMap((file) =>
    file.status === 'whole' && file.budget && isNearLimit(file.budget) && !isShared(file.budget)
      ? finding(harness.name, file, file.title, file.budget)
      : [],
  );
  const ofPools = pools.flatMap((pool) => {
    // The last to draw on it is the first to be cut.
    const last = files.find(({ path }) => path === pool.spenders.at(-1)?.path);
    if (!last || !isNearLimit(pool) || files.some(({ cutBy }) => cutBy === pool)) return [];
    const about = pool.isEstimate ? 'about ' : '';
    return { ...finding(harness.name, last, `The ${pool.name}`, pool, about), match: pool.name };
  });
  return [...ofFiles, ...ofPools, ...takesRoomBelow(prompt)];
}
