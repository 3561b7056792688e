// Which release and which settings a harness's prompt is shown for, and why.
import type { Discovery, Launch, Release } from './harness';
import { listOf } from './text/wording';

/** For a harness that was checked against one release. */
export function soleRelease(checked: string, { version = checked }: Launch): Release {
  const reason =
    version === checked
      ? 'the only release checked'
      : `chosen by you; only ${checked} was checked, and this one may differ`;
  return { version, reason, isGuess: false };
}

/** For settings that are merged from several files, the weakest first. */
export function mergedConfig(
  paths: readonly string[],
  shown: (path: string) => string,
): Discovery['config'] {
  if (paths.length === 0) return { reason: 'no settings file is read' };
  const weaker = listOf(paths.slice(0, -1).map(shown));
  return {
    path: paths.at(-1),
    reason: weaker ? `merged over ${weaker}` : 'the only settings file',
  };
}
