import type { ResolvedPrompt } from '../contract/harness';
import type { ShownPrompt } from '../engine/real-prompt';
import { isProved, verificationOf } from './verify';

/** A suffix such as `-beta.1` does not make a release another one. */
const numbersOf = (version: string): number[] =>
  (/\d+(?:\.\d+)*/.exec(version)?.[0] ?? '').split('.').map(Number);

/** Only the numbers that both have count, so "2.1" is not after "2.1.6". */
function isAfter(version: string, other: string): boolean {
  const others = numbersOf(other);
  const gaps = numbersOf(version).map((number, index) => number - (others[index] ?? number));
  return (gaps.find((gap) => gap !== 0) ?? 0) > 0;
}

/** What to tell a user whose harness is newer than any release that we know, until it is seen to match. */
export function newerReleaseNote(prompt: ResolvedPrompt | ShownPrompt): string | undefined {
  const {
    harness,
    capture,
    discovery: { release },
  } = prompt;
  const [newest] = harness.releases;
  if (newest === undefined || !isAfter(release.version, newest)) return undefined;
  const isSeen =
    capture.kind === 'used' &&
    !isAfter(release.version, capture.captured.version ?? release.version);
  if (isSeen && 'logs' in prompt && isProved(verificationOf(prompt))) return undefined;
  return `${harness.name} ${release.version} is newer than ${newest}, whose rules are used, so the real prompt may differ.`;
}
