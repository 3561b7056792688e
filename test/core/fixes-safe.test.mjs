import { expect, test } from 'vitest';
import { BOUNDARY, fixFiles, numbered, release, STAMP } from '../support/workspace.mjs';

const NEWEST = { harness: 'openclaw@2026.9.6' };

test('one fix can bring a finding that the next cures', () => {
  const files = { 'soul.md': numbered(1000), 'openclaw.json': '{}' };
  const { after, fixed, skipped } = fixFiles(files, NEWEST);
  expect(fixed).toEqual([expect.stringMatching(/^Rename/), expect.stringMatching(/^Raise/)]);
  expect([after['SOUL.md'], skipped]).toEqual([files['soul.md'], []]);
});

test('a stamp moves within MEMORY.md, but not there from a file that more sessions read', () => {
  const files = { 'SOUL.md': `Be kind.\n\n${STAMP}\n`, 'MEMORY.md': `${STAMP}\n\nIt sticks.\n` };
  const { after, skipped } = fixFiles(files, NEWEST);
  expect(after['MEMORY.md']).toMatch(new RegExp(`^It sticks.*${BOUNDARY}.*${STAMP}`, 's'));
  expect(after['SOUL.md']).toBe(files['SOUL.md']);
  expect(skipped).toEqual(['Group chats would lose 1 line of SOUL.md.']);
});

test.for([
  ['would lose', { 'SOUL.md': numbered(100) }, release('2026.9.6', { bootstrapMaxChars: 1000 })],
  ['your judgement', { 'SOUL.md': Buffer.from('The caf\xE9 is shut.', 'latin1') }, NEWEST],
  ['rewrites a line', { 'CLAUDE.md': 'See @docs/gone.md first.' }, { harness: 'claude-code' }],
  ['a credential', { 'TOOLS.md': `Key: ghp_${'a1B2c3D4e'.repeat(4)}` }, NEWEST],
  ['already', { 'SOUL.md': 'Mine.', 'soul.md': 'Also mine.' }, NEWEST],
  [
    'the harness does not read',
    { 'system.md': `Be brief.\n\n${STAMP}\n` },
    { harness: 'openhands', options: { system_prompt_file: 'system.md' } },
  ],
  [
    'the built-in section',
    { 'prompts/Core.md': 'Be brief.' },
    { harness: 'llxprt', options: { promptsDir: 'prompts' } },
  ],
])('skips a fix, saying "%s"', ([reason, files, choices]) => {
  const { after, skipped } = fixFiles(files, choices);
  expect(skipped).toEqual([expect.stringContaining(reason)]);
  expect(after).toEqual(files);
});

test('leaves an ignored finding alone', () => {
  const choices = { ...NEWEST, ignore: [{ code: 'not-loaded' }] };
  expect(fixFiles({ 'soul.md': 'Be kind.' }, choices).fixed).toEqual([]);
});

test('does not raise a limit so far that the prompt may outgrow the model', () => {
  expect(fixFiles({ 'SOUL.md': numbered(4000), 'openclaw.json': '{}' }, NEWEST).fixed).toEqual([]);
});
