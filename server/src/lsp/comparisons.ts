import {
  UserConfigError,
  compare,
  offersFor,
  parseAgainst,
  memoize,
  summaryOf,
  type Inspection,
  type Offer,
} from '../core';
import type { DiskSnapshot } from '../node/disk';
import { Revisions } from '../node/git/revisions';
import { GitError } from '../node/git/run';
import type { Compared } from '../protocol';
import type { ServerState } from './server-state';

const RECENT_COMMITS = 8;

/** By folder. Typing leaves the snapshot as it is, so a keystroke asks git nothing again. */
const revisionsByFolder = memoize<DiskSnapshot, Map<string, Revisions>>(() => new Map());

function revisionsOf(
  { disk }: ServerState,
  { host, workspace: { folder } }: Inspection,
): Revisions {
  const revisions = revisionsByFolder(disk).get(folder) ?? new Revisions(host, folder);
  revisionsByFolder(disk).set(folder, revisions);
  return revisions;
}

function commitOffers(state: ServerState, today: Inspection): Offer[] {
  // The user is choosing afresh, and may have committed since the disk was last read.
  revisionsByFolder(state.disk).clear();
  try {
    const commits = revisionsOf(state, today).recent(RECENT_COMMITS);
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

export const offersIn = (state: ServerState, today: Inspection): Offer[] => [
  ...commitOffers(state, today),
  ...offersFor(today),
];

export function compareIn(
  state: ServerState,
  today: Inspection,
  against: string,
): Compared | { error: string } {
  const { host } = today;
  try {
    const comparison = compare(today, parseAgainst(against), (ref) =>
      revisionsOf(state, today).revision(ref, host.files),
    );
    const summary = summaryOf(comparison).map(({ place, ...line }) => {
      if (!place || !host.files.stat(place.path)) return line;
      const range = { start: place.position, end: place.position };
      return { ...line, place: { uri: state.openDocuments.uriOf(host, place.path), range } };
    });
    return { before: comparison.before, after: comparison.after, summary };
  } catch (error) {
    if (error instanceof GitError || error instanceof UserConfigError)
      return { error: error.message };
    throw error;
  }
}
