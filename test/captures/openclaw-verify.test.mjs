import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderPrompt, verificationOf, withRealPrompt } from '../../server/src/core';
import { BOUNDARY, hostWith, inspectAt, nameOf, numbered, ROOT } from '../support/workspace.mjs';
import { anthropicBody, NEW, OLD, openAiBody, promptFor, skillFile } from './stand-in.mjs';
import { traceFor } from './stand-in.mjs';

const CAPTURE = '../capture.json';
const CONFIG = '../.openclaw/openclaw.json';
const FILES = {
  'AGENTS.md': 'Be brief.\r\n\r\n土壤\r\n',
  'SOUL.md': 'Calm.\n\n## Runtime\nMine.',
  'MEMORY.md': `The gate sticks.\n${BOUNDARY}\nIt rained.`,
  'skills/knots/SKILL.md': skillFile('knots'),
};
const request = (...args) => JSON.stringify(anthropicBody(...args));
const configWith = (defaults, rest) =>
  JSON.stringify({ agents: { defaults: { workspace: ROOT, ...defaults } }, ...rest });

/** Those in `saved` are newer than the capture, and all others older. */
function shown(files, capture, { version = NEW, saved = [] } = {}) {
  const disk = hostWith({ ...files, [CAPTURE]: capture });
  const timeOf = (name) => (saved.includes(name) ? 9e12 : name === CAPTURE ? 2 : 1);
  function stat(path) {
    const entry = disk.files.stat(path);
    return entry && { ...entry, modified: timeOf(nameOf(path)) };
  }
  const host = { ...disk, files: { ...disk.files, stat } };
  const userConfig = { harness: `openclaw@${version}`, capture: '~/capture.json' };
  return withRealPrompt(inspectAt(host, ROOT, userConfig), host);
}
const verified = (...args) => verificationOf(shown(...args));

describe.each([
  ['a request', request],
  ['a request without boundary lines', (...args) => JSON.stringify(openAiBody(...args))],
  ['a trace', traceFor],
])('%s', (_name, captureOf) => {
  test.each([OLD, NEW])('of %s matches unchanged files', (version) => {
    const files = { ...FILES };
    // The stand-in's entries have no version.
    if (version === OLD) delete files['skills/knots/SKILL.md'];
    expect(verified(files, captureOf(files, { version }), { version })).toMatchObject({
      difference: null,
      compared: Object.keys(files).length,
      leftOut: [],
    });
  });

  test.each([
    ['changed', 'SOUL.md', { ...FILES, 'SOUL.md': 'Cross.' }],
    ['changed', 'AGENTS.md', { ...FILES, 'AGENTS.md': `${FILES['AGENTS.md']}More.` }],
    ['missing', 'MEMORY.md', { ...FILES, 'MEMORY.md': undefined }],
  ])('differs where text is %s in %s', (kind, title, sent) => {
    expect(verified(FILES, captureOf(sent)).difference).toMatchObject({ kind, title });
  });

  test('differs where it has a file that is not predicted', () => {
    const sent = captureOf({ ...FILES, 'USER.md': 'Ada.' });
    expect(verified({ ...FILES, 'USER.md': '' }, sent).difference).toMatchObject({
      kind: 'extra',
      title: 'USER.md',
    });
  });
});

describe('with a file that is cut', () => {
  const files = {
    'AGENTS.md': numbered(30),
    'SOUL.md': numbered(60),
    'MEMORY.md': 'The gate sticks.',
    [CONFIG]: configWith({ bootstrapTotalMaxChars: 1000 }),
  };
  const text = files['SOUL.md'].trimEnd();
  const marker = `\n\n[...truncated, read SOUL.md for full content...]\n…(truncated SOUL.md: kept 189+63 chars of ${text.length})…\n\n`;
  const sent = request({
    'AGENTS.md': files['AGENTS.md'],
    'SOUL.md': text.slice(0, 189) + marker + text.slice(-63),
  });

  test('another cut is a difference', () => {
    expect(verified(files, sent.replace('189+', '1+')).difference.title).toBe('SOUL.md');
  });

  test('the files that gain room from an emptied one are left out', () => {
    const after = { ...files, 'AGENTS.md': '' };
    expect(verified(after, sent, { saved: ['AGENTS.md'] })).toMatchObject({ difference: null });
    const roomy = { ...files, 'SOUL.md': 'Calm.' };
    expect(verified(roomy, sent, { saved: ['SOUL.md'] })).toMatchObject({
      difference: null,
      compared: 1,
      leftOut: ['SOUL.md', 'MEMORY.md'],
    });
  });

  test('its deletion is no difference', () => {
    const rest = { 'AGENTS.md': files['AGENTS.md'] };
    expect(verified(rest, sent)).toMatchObject({ difference: null, leftOut: ['SOUL.md'] });
  });
});

test('a skill or a time zone that the config has changed since is no difference', () => {
  const [run, saved] = [{ version: OLD }, [CONFIG]];
  const off = configWith({}, { skills: { entries: { knots: { enabled: false } } } });
  expect(verified({ ...FILES, [CONFIG]: off }, request(FILES)).status).toBe('differs');
  expect(verified({ ...FILES, [CONFIG]: off }, request(FILES), { saved })).toMatchObject({
    difference: null,
    leftOut: ['skills/knots/SKILL.md'],
  });
  const moved = { 'SOUL.md': 'Calm.', [CONFIG]: configWith({ userTimezone: 'Asia/Tokyo' }) };
  expect(verified(moved, request(moved, run), { ...run, saved }).difference).toBeNull();
});

test('the skills of a catalogue that was cut are left out', () => {
  const sent = request(FILES)
    .replace('<available_skills>', '⚠️ Skills were cut.\\n$&')
    .replace('About knots', 'Abo...');
  expect(verified(FILES, sent)).toMatchObject({
    difference: null,
    leftOut: ['skills/knots/SKILL.md'],
  });
});

test('after any edit, the prompt is the next request, and the rest still matches', () => {
  const line = fc.constantFrom('Pears.', '', '## Tooling', '## Runtime', '# Project Context', '土');
  const text = fc.array(line, { maxLength: 5 }).map((lines) => ['Top.', ...lines].join('\n'));
  const workspace = fc.record(
    {
      ...Object.fromEntries(['AGENTS', 'SOUL', 'USER', 'MEMORY'].map((n) => [`${n}.md`, text])),
      'skills/knots/SKILL.md': fc.constant(skillFile('knots')),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(workspace, workspace, (then, now) => {
      const saved = Object.keys(now).filter((name) => now[name] !== then[name]);
      const prompt = shown(now, request(then), { saved });
      expect(renderPrompt(prompt, 'whole')).toBe(promptFor(now));
      expect(verificationOf(prompt).difference).toBeNull();
    }),
    { seed: 18, numRuns: 100 },
  );
});
