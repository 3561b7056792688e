// Whether what we predict for the user's files is what the real program sent.
import { isSavedSince } from '../../base/files/paths';
import { readIfPossible } from '../../base/files/read-text';
import { countOf } from '../../base/text/wording';
import { memoize } from '../../base/memoize';
import type { ShownPrompt } from '../../engine/real-prompt';
import type { Assembly } from '../../model/assembly';
import type { Captured } from '../../model/capture';
import { fileAt } from '../../model/queries';
import { describeForBugReport } from './bug-report';
import { differenceBetween, type Difference } from './difference';

/** Scripts read this shape: add to it, and never change or remove a field. */
export interface Verification {
  readonly status: 'matches' | 'differs';
  /** "Claude Code 2.1.358". */
  readonly program: string;
  readonly capture: {
    readonly path: string;
    readonly format: string;
    readonly time: string | null;
  };
  /** How many of the user's files were compared. */
  readonly compared: number;
  /** The titles of the files that have changed since, that such a change affects, or that the capture cannot show. */
  readonly leftOut: readonly string[];
  readonly difference: (Difference & { readonly bugReport: string }) | null;
}

const isSent = (assembly: Assembly, path: string): boolean =>
  /whole|truncated/.test(fileAt(assembly, path)?.status ?? '');

/** A change to one file changes what is sent of those that it imports, or shares a limit with. */
function withAffected(today: Assembly, then: Assembly, changed: Set<string>): Set<string> {
  const { files, pools } = today;
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const path of changed) {
    for (const { target } of byPath.get(path)?.links ?? []) changed.add(target);
  }
  const roleOf = (path: string) => (byPath.get(path) ?? fileAt(then, path))?.role;
  for (const pool of pools) {
    const cut = files.filter(({ cutBy }) => cutBy === pool).map(({ path }) => path);
    const sharers = [...pool.spenders.map(({ path }) => path), ...cut];
    // A file that was emptied or deleted spends nothing today, so it is known by its role.
    const roles = new Set(sharers.map(roleOf));
    if (![...changed].some((path) => roles.has(roleOf(path)))) continue;
    const wasShort = then.files.some(
      ({ role, status }) => roles.has(role) && status === 'truncated',
    );
    const hasMoreRoom = (path: string): boolean =>
      byPath.get(path)?.status === 'whole' && fileAt(then, path)?.status !== 'whole';
    for (const path of [...cut, ...(wasShort ? sharers.filter(hasMoreRoom) : [])])
      changed.add(path);
  }
  return changed;
}

function changedSince(prompt: ShownPrompt, then: Assembly, captured: Captured): Set<string> {
  const { host, logs, assembly, discovery } = prompt;
  const { time = Infinity } = captured;
  const isNewer = (path: string): boolean => isSavedSince(host, path, time);
  const isUnsaved = (path: string): boolean => {
    const source = fileAt(assembly, path)?.source;
    return !!source && source.text !== readIfPossible(logs, path)?.text;
  };
  const paths = [...new Set([...assembly.files, ...then.files].map(({ path }) => path))];
  const isGone = (path: string): boolean => !host.files.stat(path) && isSent(then, path);
  // A config that was saved since may have moved a limit, switched a file, or reworded a wrapper.
  const { path: strongest = [], weaker = [] } = discovery.config;
  const configs = [strongest, weaker].flat().filter(isNewer);
  const dependsOnConfig = (path: string): boolean =>
    isSent(assembly, path) !== isSent(then, path) ||
    [assembly, then].some((each) => /truncated|dropped/.test(fileAt(each, path)?.status ?? ''));
  const changed = [
    ...paths.filter((path) => isNewer(path) || isUnsaved(path) || isGone(path)),
    ...(configs.length > 0 ? [...configs, ...paths.filter(dependsOnConfig)] : []),
    ...(captured.withheld ?? []),
    ...(discovery.captures?.unprovable?.(captured) ?? []),
  ];
  return withAffected(assembly, then, new Set(changed));
}

/** Nothing where there is no real prompt. */
export const verificationOf = memoize((prompt: ShownPrompt): Verification | undefined => {
  const { capture, assembly, harness } = prompt;
  if (capture.kind !== 'used') return undefined;
  const { time, format, version } = capture.captured;
  const then = capture.asCaptured();
  const changed = changedSince(prompt, then, capture.captured);
  const difference = differenceBetween(prompt, then, changed);
  const titleOf = (path: string): string =>
    (fileAt(assembly, path) ?? fileAt(then, path))?.title ?? path;
  return {
    status: difference ? 'differs' : 'matches',
    program: [harness.name, version].filter(Boolean).join(' '),
    capture: {
      path: capture.path,
      format,
      time: time === undefined ? null : new Date(time).toISOString(),
    },
    compared: assembly.files.filter(({ path }) => isSent(assembly, path) && !changed.has(path))
      .length,
    leftOut: [...changed]
      .filter((path) => isSent(assembly, path) || isSent(then, path))
      .map(titleOf),
    difference: difference
      ? { ...difference, bugReport: describeForBugReport(prompt, difference) }
      : null,
  };
});

/** Whether the real program has shown that our rules still hold for it. */
export const isProved = (verification: Verification | undefined): boolean =>
  verification?.status === 'matches' &&
  (verification.compared > 0 || verification.leftOut.length === 0);

/** "seen today". */
export function describeSeen({ capture: { time } }: Verification, now: Date): string {
  if (time === null) return 'as captured';
  const dayOf = (date: Date): number =>
    Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / 86_400_000;
  const days = dayOf(now) - dayOf(new Date(time));
  if (days <= 0) return 'seen today';
  return days === 1 ? 'seen yesterday' : `seen ${countOf(days, 'days')} ago`;
}

export function describeAgreement(verification: Verification): string {
  if (verification.difference) return 'Differs from your';
  return isProved(verification) ? 'Matches your' : 'Nothing to compare with your';
}

/** "Matches your Claude Code 2.1.358, seen today". */
export const describeVerification = (verification: Verification, now: Date): string =>
  `${describeAgreement(verification)} ${verification.program}, ${describeSeen(verification, now)}`;
