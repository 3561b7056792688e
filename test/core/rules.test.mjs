import { describe, expect, test } from 'vitest';
import {
  BOUNDARY,
  inspectFiles,
  nameOf,
  numbered,
  release,
  STAMP,
  summarise,
} from '../support/workspace.mjs';

const SMALL = release('2026.9.6', { bootstrapMaxChars: 1000 });
const findingsIn = (files, userConfig = SMALL) => inspectFiles(files, userConfig).findings;
const summaryOf = (files, userConfig = SMALL) => summarise(inspectFiles(files, userConfig));

test('a healthy workspace has no finding, in any kind of session', () => {
  const files = {
    'AGENTS.md': 'Ask first.',
    'SOUL.md': 'Be kind.',
    'USER.md': 'Born 1990-04-02.',
    'MEMORY.md': 'The gate sticks.',
  };
  for (const session of ['main', 'group', 'subagent', 'cron', 'heartbeat']) {
    expect(summaryOf(files, { session })).toEqual([]);
  }
});

describe('truncated', () => {
  test('fades exactly the lost text, and names its headings, the limit and the key', () => {
    const text = `${'a'.repeat(700)}\n## Lost\n${'b'.repeat(700)}\n## Kept\nEnd.`;
    const inspection = inspectFiles({ 'SOUL.md': text }, SMALL);
    const [{ faded, message }] = inspection.findings;
    const [, head, tail] = /kept (\d+)\+(\d+)/.exec(JSON.stringify(inspection.assembly.sections));
    expect(faded).toEqual([{ start: Number(head), end: text.length - tail }]);
    expect(message).toMatch(
      /under "Lost"\. .*1,000 characters \(bootstrapMaxChars in agents\.defaults\)/,
    );
  });

  test('is one finding for AGENTS.md, and a line in the digest is not lost', () => {
    const text = `${numbered(40)}You must lock the shed.\n${numbered(40)}`;
    const [finding, ...others] = findingsIn({ 'AGENTS.md': text });
    expect([finding.faded.length, others]).toEqual([2, []]);
    expect(finding.faded.map(({ start, end }) => text.slice(start, end)).join()).not.toContain(
      'shed',
    );
  });

  test('is only information when the harness is assumed', () => {
    expect(summaryOf({ 'AGENTS.md': numbered(1500) }, {})).toEqual([
      'AGENTS.md truncated information',
    ]);
  });
});

test('dropped points at the files that spent the budget', () => {
  const files = { 'AGENTS.md': 'a'.repeat(480), 'SOUL.md': 'Be kind.' };
  const [finding] = findingsIn(files, release('2026.9.6', { bootstrapTotalMaxChars: 500 }));
  expect([finding.code, nameOf(finding.path), nameOf(finding.related[0].path)]).toEqual([
    'dropped',
    'SOUL.md',
    'AGENTS.md',
  ]);
});

test.each([
  [849, []],
  [850, ['SOUL.md near-limit information']],
  [1000, ['SOUL.md near-limit information']],
  [1001, ['SOUL.md truncated error']],
])('a file of %i characters in 1,000 gives %j', (size, expected) => {
  expect(summaryOf({ 'SOUL.md': 'a'.repeat(size) })).toEqual(expected);
});

test.each([
  ['TOOLS.md', 'A printer.', /retired/],
  ['memory.md', 'Old.', /only MEMORY\.md/],
  ['docs/USER.md', 'Ada.', /only from the top/],
  ['USER.md', { symlink: 'SOUL.md' }, /symbolic link/],
  ['USER.md', 'a'.repeat(2_097_153), /over the limit of 2,097,152/],
  ['skills/a/SKILL.md', '---\nname: a\n---\n', /no description/],
  ['skills/a/SKILL.md', '---\nname: [a\ndescription: A\n---\n', /front matter/],
])('not-loaded names the cause for %s (%#)', (name, content, cause) => {
  const findings = findingsIn({ 'SOUL.md': 'Be kind.', [name]: content });
  expect(findings).toMatchObject([
    { code: 'not-loaded', severity: 'warning', message: expect.stringMatching(cause) },
  ]);
  expect(nameOf(findings[0].path)).toBe(name);
});

test.each(['js', 'JS', 'javascript'])('front matter opened with ---%s is never run', (language) => {
  const skill = `---${language}\n{ description: (globalThis.wasRun = 'yes') }\n---\n`;
  expect(summaryOf({ 'SOUL.md': skill, 'skills/a/SKILL.md': skill })).toEqual([
    'skills/a/SKILL.md not-loaded warning',
  ]);
  expect(globalThis.wasRun).toBeUndefined();
});

test.each([
  [Buffer.from('\uFEFFBe kind.', 'utf16le'), /UTF-16/],
  [Buffer.from('caf\xe9', 'latin1'), /not saved as UTF-8/],
  [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]), /binary/],
])('garbled names the cause (%#)', (bytes, cause) => {
  expect(findingsIn({ 'SOUL.md': bytes })).toMatchObject([
    { code: 'garbled', message: expect.stringMatching(cause) },
  ]);
});

describe('volatile-in-stable', () => {
  test('is silent below the boundary, in lost text and in a file that is not sent', () => {
    const files = {
      'SOUL.md': `${numbered(40)}\n${STAMP}\n\n${numbered(40)}`,
      'MEMORY.md': `${BOUNDARY}\n${STAMP}`,
    };
    expect(summaryOf(files)).toEqual(['SOUL.md truncated error']);
    expect(summaryOf({ 'HEARTBEAT.md': STAMP }, release('2026.7.35'))).toEqual([]);
    expect(summaryOf({ 'MEMORY.md': STAMP }, { session: 'group' })).toEqual([]);
  });

  test.each([
    [`[//]: # (${STAMP})`, ['warning']],
    ['`2026-03-04 09:15`', ['warning']],
    [`## Session log\n\n${numbered(5, (n) => `**2026-03-0${n} 09:15**\nTalked.\n\n`)}`, ['hint']],
    ['Last updated: may be stale, check git', []],
    ['Current date: see line 1 of the runtime block', []],
  ])('takes %j as %j', (text, severities) => {
    expect(findingsIn({ 'SOUL.md': text }).map(({ severity }) => severity)).toEqual(severities);
  });

  test('says that a placeholder is sent as typed', () => {
    expect(findingsIn({ 'SOUL.md': 'Today is {{date}}.' })[0].message).toContain(
      'sent as typed unless a script fills it',
    );
  });
});

test.each([
  [{ 'MEMORY.md': `Old.\n ${BOUNDARY}\nNew.` }, /not indented/],
  [{ 'MEMORY.md': `${BOUNDARY}\nOld.\n${BOUNDARY}\nNew.` }, /only the first/],
  [{ 'MEMORY.md': `${numbered(40)}${BOUNDARY}\n${numbered(40)}` }, /part of the file that is cut/],
  [{ 'MEMORY.md': `${numbered(80)}${BOUNDARY}\nNew.` }, /below the cut/],
  [{ 'AGENTS.md': `Rules.\n${BOUNDARY}\n`, 'SOUL.md': numbered(20) }, /every later file/],
])('boundary-misplaced says why (%#)', (files, cause) => {
  expect(findingsIn(files).find(({ code }) => code === 'boundary-misplaced').message).toMatch(
    cause,
  );
});

test('a boundary line above most of the text of its own file is misplaced', () => {
  const files = { 'AGENTS.md': `# Rules\n${BOUNDARY}\n${numbered(400)}`, 'SOUL.md': 'Be kind.' };
  expect(findingsIn(files, {})[0].message).toContain('most of your text');
});

test("an ordinary repository's docs are not misplaced instructions", () => {
  expect(
    summaryOf({ 'AGENTS.md': 'Ask.', 'docs/TOOLS.md': 'A', 'docs/MEMORY.md': 'B' }, {}),
  ).not.toContainEqual(expect.stringContaining('warning'));
});

describe('secret-in-prompt', () => {
  const token = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');

  test('marks a credential and never repeats it', () => {
    const text = `## Key ${token}\n${numbered(80)}`;
    const findings = findingsIn({ 'SOUL.md': text });
    const { span } = findings.find(({ code }) => code === 'secret-in-prompt');
    expect(text.slice(span.start, span.end)).toBe(token);
    expect(JSON.stringify(findings)).not.toContain(token.slice(4, 12));
  });

  test.each([
    'api_key: $OPENAI_API_KEY',
    'Use sk-xxxxxxxxxxxxxxxxxxxxxxxx',
    'token: ~/.config/gh/token-2024-01.txt',
  ])('leaves %j alone', (text) => {
    expect(summaryOf({ 'SOUL.md': text })).toEqual([]);
  });
});
