import { expect, test } from 'vitest';
import { find, kindsIn } from './find.mjs';

const entries = '- 2026-05-11 14:02 restarted the indexer\n- 2026-05-12 07:15 last sync failed\n';

test.each([
  ['log', `## Activity log\n${entries}`],
  ['log', entries],
  ['log', 'Recent events:\n- Parcel arrived\n- Ivo called\n'],
  ['log', '## Journal\n### 2026-05-11\nQuiet day.\n### 2026-05-12\nUnread: 4\n'],
  ['log', '## 2026-05-11 09:00\nQuiet.\n## 2026-05-12 09:00\nQuiet.\n'],
  ['log', '| When | What |\n|---|---|\n| Mon 08:10 | sent brief |\n| Tue 08:11 | sent brief |\n'],
  ['log', '## Log\n```\n[08:00] nothing new\n[08:30] nothing new\n```\n'],
  ['status', '## Current task\nMoving photos.\nProgress: 71%\n### Blocked\nDisk is full.\n'],
  ['status', 'Working on: the budget\nBlocked: waiting for Marta\n'],
  ['reading', '| Host | CPU |\n|---|---|\n| nas | 12% |\n| pi | 48% |\n'],
])('one %s finding covers %j', (kind, unit) => {
  const found = find(`# Memory\nBe brief.\n\n${unit}## Rules\nBe kind.\n`);
  expect(found).toEqual([{ kind, line: unit.split('\n')[0], unit }]);
});

test('stamps, counters and ids are a finding each', () => {
  const text = 'Last sync: 09:12\nUnread: 4\nSession ID: 3b9e6c14\n';
  expect(kindsIn(text)).toEqual(['stamp', 'counter', 'id']);
});

test('a stamp stands out from the status around it', () => {
  const text = '## Current task\nMoving photos.\nLast updated: 4 March\n';
  expect(kindsIn(text)).toEqual(['status', 'stamp']);
});

test('a log of any length is one finding', () => {
  expect(kindsIn(entries.repeat(5000))).toEqual(['log']);
});

test('a stamp is found at the start of a very long line', () => {
  expect(kindsIn(`Last updated: 4 March ${'1 '.repeat(1_000_000)}`)).toEqual(['stamp']);
});
