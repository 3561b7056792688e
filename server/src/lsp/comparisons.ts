import {
  ChoiceError,
  compare,
  offersFor,
  parseAgainst,
  remember,
  summaryOf,
  type Inspection,
  type Offer,
} from '../core';
import type { DiskSnapshot } from '../node/disk';
import { Past } from '../node/git/past';
import { GitError } from '../node/git/run';
import type { Compared } from '../protocol';
import type { Window } from './window';

const RECENT_COMMITS = 8;

/** By folder. Typing leaves the snapshot as it is, so a keystroke asks git nothing again. */
const pastsOf = remember<DiskSnapshot, Map<string, Past>>(() => new Map());

function pastOf({ disk }: Window, { host, workspace: { folder } }: Inspection): Past {
  const past = pastsOf(disk).get(folder) ?? new Past(host, folder);
  pastsOf(disk).set(folder, past);
  return past;
}

function commitOffers(window: Window, today: Inspection): Offer[] {
  // The user is choosing afresh, and may have committed since the disk was last read.
  pastsOf(window.disk).clear();
  try {
    const commits = pastOf(window, today).recent(RECENT_COMMITS);
    return [
      { group: 'git', against: 'git:HEAD', label: 'HEAD', description: 'the last commit' },
      ...commits.map(({ id, shortId, date, subject }): Offer => {
        const description = `${shortId} · ${date.toLocaleDateString()}`;
        return { group: 'git', against: `git:${id}`, label: subject, description };
      }),
    ];
  } catch (error) {
    if (error instanceof GitError) return [];
    throw error;
  }
}

export const offersIn = (window: Window, today: Inspection): Offer[] => [
  ...commitOffers(window, today),
  ...offersFor(today),
];

export function compareIn(
  window: Window,
  today: Inspection,
  against: string,
): Compared | { error: string } {
  const { host } = today;
  try {
    const comparison = compare(today, parseAgainst(against), (ref) =>
      pastOf(window, today).revision(ref, host.files),
    );
    const summary = summaryOf(comparison).map(({ place, ...line }) => {
      if (!place || !host.files.stat(place.path)) return line;
      const range = { start: place.position, end: place.position };
      return { ...line, place: { uri: window.buffers.uriOf(host, place.path), range } };
    });
    return { before: comparison.before, after: comparison.after, summary };
  } catch (error) {
    if (error instanceof GitError || error instanceof ChoiceError) return { error: error.message };
    throw error;
  }
}
