import { expect, test } from 'vitest';
import { volatileTextWithin } from '../../server/src/core/analysis/volatility';
import { find, kindsIn } from './find.mjs';

const entries = '- 2026-05-11 14:02 restarted the indexer\n- 2026-05-12 07:15 last sync failed\n';

test.each([
  ['log', `## Activity log\n${entries}`],
  ['log', '## Journal\n**2026-05-11 09:00**\nQuiet.\n\n**2026-05-12 09:00**\nUnread: 4\n'],
  ['status', '## Current task\nMoving photos.\nProgress: 71%\n'],
])('one %s finding covers %j', (kind, unit) => {
  expect(find(`# Memory\nBe brief.\n\n${unit}## Rules\nBe kind.\n`)).toEqual([
    { kind, confidence: 'likely', line: unit.split('\n')[0], unit: unit.trim() },
  ]);
});

test('stamps, numbers and ids are a finding each', () => {
  const text = 'Last sync: 09:12\nUnread: 4\nSession ID: 3b9e6c14\n';
  expect(kindsIn(text)).toEqual(['stamp', 'number', 'id']);
});

test('a stamp stands out from the status around it', () => {
  const text = '## Current task\nMoving photos.\nLast updated: 4 March\n';
  expect(kindsIn(text)).toEqual(['status', 'stamp']);
});

test('a log of any length is one finding', () => {
  expect(kindsIn(`## Log\n${entries.repeat(5000)}`)).toEqual(['log']);
});

test.each([...'1 `"*_{}$%(:>/\t', '1:', '1 ', '- ', '{{', '9:00 ', 'may ', '\uFDFA'])(
  'a stamp is found beside very long lines of %j',
  (filler) => {
    const long = filler.repeat(200_000);
    const text = `Last updated: 4 March ${long}\n${long}x\n\n    ${long}\`\n`;
    expect(kindsIn(text)).toEqual(['stamp']);
  },
);

test('in a file that is mostly cut, a fence that opens in the lost text still hides a stamp', () => {
  const stamp = 'Last updated: 4 March\n';
  const lost = `${'Lost.\n'.repeat(20_000)}\`\`\`\n`;
  const text = `${lost}${stamp}\`\`\`\n${stamp}`;
  const found = volatileTextWithin({ text }, [{ start: lost.length, end: text.length }]);
  expect(found.map(({ span }) => span.start)).toEqual([text.lastIndexOf(stamp)]);
});
