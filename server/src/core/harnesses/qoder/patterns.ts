import { matcherOf } from '../../files/matches';
import { isWithin, relativePath } from '../../files/paths';
import type { Host } from '../../host';

/**
 * Whether a rule's patterns, which start from `base`, cover the file. Qoder's own matching could
 * not be observed. It drops a trailing `/**`, so a pattern is taken to cover what is below a match.
 */
export function coversFile(
  host: Host,
  patterns: readonly string[],
  base: string,
  file: string,
): boolean {
  if (!isWithin(host, base, file)) return false;
  const relative = relativePath(host, base, file);
  const deciding = patterns.findLast((pattern) => {
    const bare = pattern.replace(/^!/, '').replace(/\/$/, '');
    const glob = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
    return matcherOf(glob)(relative) || matcherOf(`${glob}/**`)(relative);
  });
  return deciding !== undefined && !deciding.startsWith('!');
}
