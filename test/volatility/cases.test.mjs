import { describe, expect, test } from 'vitest';
import { find, kindsIn } from './find.mjs';

// Model-labelled. Each case stands for one form that a rule accepts, or one reason to reject it.
const CERTAIN = {
  stamp: [
    '*Last updated: 2026-03-04 by Mara*',
    '_Last updated by Mara Ott on 4 March 2026_',
    '> Updated: 2026-03-04 (nightly)',
    '| Last modified | 2026/09/28 21:47 |',
    '---\nupdated_at: 2026-10-02T06:15:33Z\n---',
    '- Last heartbeat: 09:12',
    'Things I like:\nLast updated: yesterday',
    'Última atualização: 04/03/2026',
    'Stand: 12.09.2026, 17:30',
    'Zuletzt aktualisiert: 4. März 2026',
    'Última actualización: 4 de marzo de 2026',
    'Dernière mise à jour : 4 mars 2026',
    'Последнее обновление: 04.03.2026',
    '> 最后更新：2026-01-13',
    '*最後更新時間：2026-01-13*',
    '最終更新日：2026年3月4日',
    '마지막 업데이트: 2026-03-04',
  ],
  clock: [
    'Today is Friday.',
    'Aktuelle Uhrzeit: 14:05',
    'Hora actual: 14:05',
    '当前时间：14:05',
    '現在時刻：14:05',
  ],
  id: ['Session ID: 3b9e6c14', 'request_id=req_7Hq2mVx9', '请求ID：9c1d2e7f'],
  placeholder: ['Received: <%= received_at %>', 'Current time: `{time}`', 'It is ${NOW}.'],
};

const LIKELY = {
  stamp: ['Digest refreshed on Tuesday, last run 05:40', 'Last check: 09:30, 2 unread'],
  clock: ['Remember that today is 4 March.'],
  number: ['Unread mails: 14', '未対応チケット：7件'],
  status: ['Blocked: waiting for Marta to send the key'],
  placeholder: ['Pay by {{due_date}}.', 'Sign off with {date}.'],
};

const STABLE = {
  'dated headings and notes': [
    '### Vent Failure - RESOLVED (2026-01-20 09:12 CET)',
    '### 苗圃目录更新规则 (2026-01-21)',
    '## 🌱 SeedPal (Updated 2026-01-08)',
    '## Updated 2026-01-08',
    '## 2026-01-08 09:15',
    '**Update 2026-01-08**\nThe relay is fixed.',
    'Updated: 2026-01-08, moved to pnpm',
    '- Doorbell relay fixed as of 2026-01-15',
    '- 2026-01-15 09:12 (the relay failed)',
    '## Kiln\nUpdated: 2026-01-08\n## Shed\nUpdated: 2026-02-01',
    '## Monday\nSession ID: 3b9e6c14\n## Tuesday\nSession ID: 77b0de21',
  ],
  'fixed text with words of time or measure': [
    '3. Read `diary/YYYY-MM-DD.md`（今日 + 昨日）',
    '常見必須提醒的情況（2026-01-13 確認）：',
    '- 2 pannes relevées (CPU 91%, capteur muet)',
    '- Timers reduced: 14 → 6. Active: mist (3x/day)',
  ],
  code: [
    '- Like so\n  ~~~\n  # Title\n  Last updated: 2025-01-01\n  ~~~',
    '````md\n```\nLast updated: 2025-01-01\n```\n````',
    'A header.\r\n\r\n    Last updated: 2025-01-01',
    'Run: `echo ${DATE}`',
    'Write to {{date}}.md',
  ],
  'one-off dates': [
    'Born 1991-07-02 at 04:17 in Graz.',
    'Flight: 2026-11-03 09:45',
    'The logo was updated on 4 June 2024.',
    '## Wedding\nDate: Saturday 12 June 2027',
    '契約更新日：2027年3月31日',
  ],
  'plans and timelines': [
    'Photos are synced at 02:00.',
    'Last train home leaves at 23:48.',
    '07:00 briefing\n12:00 inbox sweep\n18:00 wrap-up',
    '## Decisions\n- 2026-02-01: picked pnpm\n- 2026-02-03: dropped Redis',
    '- 2019-04-01: joined Acme\n- 2022-09-01: started freelancing',
    'Week 1: basics\nWeek 2: scales',
  ],
  'chosen numbers': [
    '| Metric | Warn | Page |\n|---|---|---|\n| CPU | 80% | 95% |',
    '## Thresholds\n- CPU: 80%',
    'Charge the car to 80%.',
    'Server: 16 GB RAM, 4 CPUs',
    '连续失败3次后停止重试。',
  ],
  rules: [
    "Never assume today's date; look it up.",
    'Current time: always in the 24-hour format',
    'A session that started over 2 hours ago is stale.',
    '## Current task\nRecord here what you are working on.',
    'The scheduler skips a beat and tries again later for any job that\nis still running.',
  ],
  samples: [
    'Last updated: YYYY-MM-DD 00:00',
    'A reply looks like:\n\nLast check: 09:30, 2 unread',
    'The header of a note:\n\n```\nLast updated: 2025-01-01\n```',
    'End with a footer such as "Last updated: 1 May 2025".',
    '| State | Meaning |\n|---|---|\n| Blocked | Waiting on a person |',
  ],
  'lasting names': [
    'Telegram thread id for alerts: 4412',
    'Your name is {{agent_name}}.',
    'Session ID: agent:main:telegram:88213',
    'Save to backups/$(date +%F).tar.gz',
  ],
};

describe.each([
  ['certain', CERTAIN],
  ['likely', LIKELY],
])('%s', (confidence, byKind) => {
  const cases = Object.entries(byKind).flatMap(([kind, texts]) =>
    texts.map((text) => [kind, text]),
  );
  test.each(cases)('%s: %j', (kind, text) => {
    expect(find(text)).toMatchObject([{ kind, confidence }]);
  });
});

describe.each(Object.entries(STABLE))('nothing in %s', (_, texts) => {
  test.each(texts)('%j', (text) => expect(kindsIn(text)).toEqual([]));
});
