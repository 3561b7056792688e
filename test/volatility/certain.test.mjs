import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutValues } from '../../server/src/core/analysis/volatility/shape';
import { certainIn, find, kindsIn } from './find.mjs';

const FORMS = [
  ['', 'stamp'],
  ['Last updated: ', 'stamp'],
  ['Current time: ', 'clock'],
];

const SPELLINGS = [
  '2026-03-04T14:05:09.120Z',
  '2026-03-04T14:05:09-08:00',
  '2026-03-04T14:05+01:00[Europe/Berlin]',
  '2026-03-04 14:05 (Asia/Tokyo)',
  '2026-03-04_14-05-09',
  '20260304T140509Z',
  '1772633109',
  '2026.3.4 14:05',
  '04-Mar-2026 14:05',
  'Wed Mar  4 14:05:09 PST 2026',
  'Wed Mar 04 2026 14:05:09 GMT+0100 (Central European Standard Time)',
  'Wed, 04 Mar 2026 14:05:09 +0000',
  'Wednesday, March 4th, 2026 — 2:05 p.m. ET',
  'the 4th of March 2026 at 2pm',
  '14:05 on 4 March',
  '4. März 2026, 14.05 Uhr',
  '4 mars 2026 à 14h05',
  '令和8年3月4日（水）午後2時5分',
  '２０２６年３月４日 １４：０５',
];

test.each(SPELLINGS)('each form fires with %s', (spelling) => {
  for (const [label, kind] of FORMS) expect(kindsIn(label + spelling)).toEqual([kind]);
});

test.each([
  'Last updated: March 2026',
  'Last updated: 3/4',
  'Last updated: Q1 2026',
  '**Last updated**: `2026-03-04`',
  'Last updated: 2026-03-04. Always change this when you edit.',
  'Current time: noon',
  'Current time: 1405',
  'Current time (UTC): 14:05, use it for every reminder',
])('a label makes up for a vague value: %s', (line) => {
  expect(certainIn(`## Examples\n${line}`)).toHaveLength(1);
});

const spelling = fc
  .record({
    date: fc.date({
      min: new Date('2021-01-01'),
      max: new Date('2032-01-01'),
      noInvalidDate: true,
    }),
    locale: fc.constantFrom('en-US', 'en-GB', 'en-CA', 'de', 'es', 'fr', 'zh', 'ja'),
    dateStyle: fc.constantFrom('full', 'long', 'medium', 'short'),
    timeStyle: fc.constantFrom('long', 'medium', 'short'),
    timeZone: fc.constantFrom('UTC', 'Europe/Berlin', 'America/New_York', 'Asia/Tokyo'),
  })
  .map(({ date, locale, ...options }) => date.toLocaleString(locale, options));

const decoration = fc.constantFrom(
  ...['@', '**@**', '_@_', '- @', '1. @', '> @', '> - *@*', '<!-- @ -->', '🕒 @', '(@)', '### @'],
);

const textAbove = fc.constantFrom(
  '',
  'Be brief.\n',
  '## Birthdays\n',
  '## Examples\n',
  'Never do this:\n',
  '## Current task\nSorting the photos.\n',
  '## Log\n- 2026-01-01 09:00 sent the brief\n- 2026-01-02 09:00 sent the brief\n',
);

test('each form fires in any locale, decoration and place', () => {
  const parts = fc.record({
    form: fc.constantFrom(...FORMS),
    spelling,
    decoration,
    textAbove,
    start: fc.constantFrom('', '\uFEFF'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
  });
  const fires = ({ form: [label, kind], spelling, decoration, textAbove, start, lineEnd }) => {
    const line = decoration.replace('@', label + spelling);
    // A dated heading is the title of an entry.
    fc.pre(!(label === '' && line.startsWith('#')));
    const text = `${start}${textAbove}${line}\nBe kind.\n`.replaceAll('\n', lineEnd);
    expect(find(text)).toContainEqual({ kind, confidence: 'certain', line, unit: undefined });
  };
  fc.assert(fc.property(parts, fires), { seed: 1, numRuns: 500 });
});

test('a line keeps its identity while its values change', () => {
  expect(withoutValues('Last updated: 2026-03-04 14:05')).toBe('last updated: #');
  expect(withoutValues('**Last updated:** Friday, 5 June 2026 at 9:17 am')).toBe('last updated: #');
  expect(withoutValues('Run id: f3a91c')).toBe(withoutValues('Run id: 77b0de'));
});
