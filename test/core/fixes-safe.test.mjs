import { expect, test, vi } from 'vitest';
import { fixAll } from '../../server/src/core';
import {
  applyFix,
  hostWith,
  modelOf,
  ROOT,
  BOUNDARY,
  fixFiles,
  numbered,
  release,
  STAMP,
} from '../support/workspace.mjs';

const NEWEST = { harness: 'openclaw@2026.9.6' };
const CONFIG = {
  '../.openclaw/openclaw.json': '{ agents: { defaults: { workspace: "~/agent" } } }',
};

test('one fix can bring a finding that the next cures', () => {
  const files = { 'soul.md': numbered(1000), ...CONFIG };
  const { after, fixed, skipped } = fixFiles(files, NEWEST);
  expect(fixed).toEqual([expect.stringMatching(/^Rename/), expect.stringMatching(/^Raise/)]);
  expect([after['SOUL.md'], skipped]).toEqual([files['soul.md'], []]);
});

test('a stamp moves within MEMORY.md, but not there from a file that more sessions read', () => {
  const files = { 'SOUL.md': `Be kind.\n\n${STAMP}\n`, 'MEMORY.md': `${STAMP}\n\nIt sticks.\n` };
  const { after, skipped } = fixFiles(files, NEWEST);
  expect(after['MEMORY.md']).toMatch(new RegExp(`^It sticks.*${BOUNDARY}.*${STAMP}`, 's'));
  expect(after['SOUL.md']).toBe(files['SOUL.md']);
  expect(skipped).toEqual([
    'OpenClaw in group chats and scheduled runs would lose 1 line of SOUL.md.',
  ]);
});

test.for([
  ['would lose', { 'SOUL.md': numbered(100) }, release('2026.9.6', { bootstrapMaxChars: 1000 })],
  ['your judgement', { 'SOUL.md': Buffer.from('The caf\xE9 is shut.', 'latin1') }, NEWEST],
  ['your judgement', { 'CLAUDE.md': 'See @docs/gone.md first.' }, { harness: 'claude-code' }],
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
])('skips a fix, saying "%s"', ([reason, files, userConfig]) => {
  const { after, skipped } = fixFiles(files, userConfig);
  expect(skipped).toEqual([expect.stringContaining(reason)]);
  expect(after).toEqual(files);
});

test('leaves an ignored finding alone', () => {
  const userConfig = { ...NEWEST, ignore: [{ code: 'not-loaded' }] };
  expect(fixFiles({ 'soul.md': 'Be kind.' }, userConfig).fixed).toEqual([]);
});

test('does not raise a limit so far that the prompt may outgrow the model', () => {
  expect(fixFiles({ 'SOUL.md': numbered(4000), ...CONFIG }, NEWEST).fixed).toEqual([]);
});

test('without --unsafe-fixes, no text moves, no import is added and no limit is raised', () => {
  const files = { 'SOUL.md': numbered(1000), 'MEMORY.md': `${STAMP}\n\nHi.\n`, ...CONFIG };
  const code = { '.git/HEAD': '', 'CLAUDE.md': 'Tabs.', 'AGENTS.md': 'Test.' };
  const results = [files, code].map((each) => fixFiles(each, {}, { allowsUnsafe: false }));
  expect(results.map(({ after }) => after)).toEqual([files, code]);
  expect(results.flatMap(({ skipped }) => skipped)).toEqual(
    Array(3).fill('Pass --unsafe-fixes to apply it.'),
  );
});

test('a fix that left its file as it was is not repeated', () => {
  const reopen = () => modelOf(hostWith({ 'soul.md': 'Be kind.' }), ROOT, NEWEST);
  const attempts = [...fixAll(reopen(), { save: () => undefined, reopen })];
  expect(attempts.map(({ whySkipped }) => whySkipped)).toEqual([
    undefined,
    expect.stringContaining('changed nothing'),
  ]);
});

test('fixes in many working folders take one round', () => {
  let files = { '.git/HEAD': '', 'CLAUDE.md': 'Tabs.' };
  for (let n = 0; n < 12; n++) files[`p${n}/AGENTS.md`] = `Rules of ${n}.`;
  const reopen = vi.fn(() => modelOf(hostWith(files), ROOT));
  const save = (fix) => void (files = applyFix(files, fix));
  expect([...fixAll(reopen(), { allowsUnsafe: true, save, reopen })]).toHaveLength(12);
  expect([files['p7/CLAUDE.md'], reopen.mock.calls.length]).toEqual(['@AGENTS.md\n', 2]);
});
