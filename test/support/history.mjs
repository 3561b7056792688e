import { advise, extended, replay, withHistory } from '../../server/src/core';
import { BOUNDARY, hostWith, inspectFiles, numbered } from './workspace.mjs';

const DAY_MS = 24 * 60 * 60 * 1000;
const NOW = new Date('2026-06-01T12:00:00Z');
const noPause = () => undefined;

export const dateOf = (day) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString().slice(0, 10);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const prose = (count, topic) => numbered(count, (n) => `Fact ${n} about ${topic} holds.\n`);
export const below = (text) => text.split(BOUNDARY)[1] ?? '';

/** The last of `revisions`, inspected with all of them as its commits, `daysApart` apart. */
export async function withCommits(revisions, userConfig = {}, { daysApart = 1, today } = {}) {
  const plain = inspectFiles(today ?? revisions.at(-1), userConfig, { now: NOW });
  const snapshots = revisions.map((files, index) => ({
    files: hostWith(files).files,
    date: new Date(NOW - (revisions.length - index) * daysApart * DAY_MS),
    isCommit: true,
  }));
  const commitLog = await replay(plain, { snapshots, notes: [] }, noPause);
  const now = { files: plain.host.files, date: NOW, isCommit: false };
  return withHistory(plain, extended(plain, commitLog, now));
}

export async function adviceFor(...args) {
  const today = await withCommits(...args);
  return advise(today, today.history, noPause);
}
