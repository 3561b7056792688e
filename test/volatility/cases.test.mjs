import { describe, expect, test } from 'vitest';
import { kindsIn } from './find.mjs';

// Model-labelled. Each case stands for one form that a rule accepts, or one reason to reject it.
const VOLATILE = {
  stamp: [
    'Digest compiled on Tuesday 6 Oct 2026, 05:40',
    'Previous scan: 11 May',
    'Next heartbeat due 15:30',
    'Inbox checked at 10:35, nothing urgent.',
    '- [x] Check calendar (done 13:05)',
    'Polled the tracker 90 seconds ago.',
    '```json\n{ "lastEmailCheck": 1791234567 }\n```',
    'Stand: 12.09.2026, 17:30',
    'Última consulta del correo: 08:42',
    '数据截至 10 月 12 日 15:00',
    '2026/07/01 12:00 時点の情報です。',
  ],
  clock: [
    'Date: Thursday 19 February',
    "For reference, it's Monday night, 23:18 in Lisbon.",
    'We are in ISO week 41.',
    'Es ist Sonntagabend, kurz nach 21 Uhr.',
    'Son las 16:45 en Madrid.',
    '现在是晚上十点半。',
  ],
  counter: [
    'Open tickets — 14',
    'Migration [██████░░░░] 62%',
    '3 of 8 chapters translated',
    'Faltan 12 días para el examen.',
    '未対応チケット：7件',
  ],
  reading: [
    'Outside: 11°C, light rain',
    'AAPL 231.40 (+1.2%)',
    'Pegel Rhein: 3,42 m, Tendenz fallend',
    '体感温度 31℃、風速3m',
  ],
  id: ['trace 4bf92f3577b34da6', 'Current thread: thr_9Kx2LmQ7', 'pid 48213', '请求ID：9c1d2e7f'],
  status: [
    'Blocked: waiting for Marta to send the key',
    'Search is degraded; a reindex is under way.',
    'Bin gerade dabei, die Belege zu sortieren.',
    '引き継ぎメモ：請求書の件は先方の返信待ち。',
  ],
  log: [
    '2/9 called the plumber\n2/10 plumber came\n2/12 paid invoice',
    'Run 88 → ok\nRun 89 → timeout',
    '## Notes (newest first)\n- Asked about rates\n- Wanted a recipe',
    '- lunes: llamé al banco\n- martes: pagué el seguro',
  ],
  placeholder: ['You are talking to {{sender.name}}.', 'Received: <%= received_at %>'],
};

const STABLE = {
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
    'A reply looks like:\n\nLast check: 09:30, 2 unread',
    'The header of a note:\n\n```\nLast updated: 2025-01-01\n```',
    'End with a footer such as "Last updated: 1 May 2025".',
    '| State | Meaning |\n|---|---|\n| Blocked | Waiting on a person |',
  ],
  'lasting names': [
    'Telegram thread id for alerts: 4412',
    'Your name is {{agent_name}}.',
    'Save to backups/$(date +%F).tar.gz',
  ],
};

describe.each(Object.entries(VOLATILE))('%s', (kind, texts) => {
  test.each(texts)('%j', (text) => expect(kindsIn(text)).toEqual([kind]));
});

describe.each(Object.entries(STABLE))('nothing in %s', (_, texts) => {
  test.each(texts)('%j', (text) => expect(kindsIn(text)).toEqual([]));
});
