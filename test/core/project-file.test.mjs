import { describe, expect, test } from 'vitest';
import {
  applyFix,
  fixesFor,
  inspectFiles,
  numbered,
  STAMP,
  summarise,
  titled,
} from '../support/workspace.mjs';

const FILE = '.prompt-inspector.json';
const SOUL = { 'SOUL.md': `Be kind.\n\n${STAMP}\n` };
const withProject = (project, files = SOUL) => ({ ...files, [FILE]: JSON.stringify(project) });

test('chooses the release, the session and options, and a flag beats it', () => {
  const files = withProject({
    harness: 'openclaw@2026.5.28',
    session: 'cron',
    options: { bootstrapMaxChars: 77 },
  });
  const { discovery, session } = inspectFiles(files);
  expect([discovery.release.version, session, discovery.adjustableLimits[0].value]).toEqual([
    '2026.5.28',
    'cron',
    77,
  ]);
  expect(inspectFiles(files, { session: 'group' }).session).toBe('group');
});

test('changes a severity, or turns a rule off', () => {
  const at = (level) =>
    summarise(inspectFiles(withProject({ rules: { 'volatile-in-stable': level } })));
  expect(at('error')).toEqual(['SOUL.md volatile-in-stable error']);
  expect(at('off')).toEqual([]);
});

test.each([
  [{ perFile: { characters: 100 } }, /SOUL\.md has 410 characters: 310 over/],
  [{ total: { tokens: 10 } }, /Your files.* tokens: \d+ over your budget of 10/],
  [
    { perFile: { characters: 1 }, files: { 'S*.md': { characters: 400 } } },
    /10 over your budget of 400/,
  ],
])('reports the budget %j', (budgets, message) => {
  const { findings } = inspectFiles(withProject({ budgets }, { 'SOUL.md': numbered(20) }));
  expect(findings).toMatchObject([
    { code: 'over-budget', message: expect.stringMatching(message) },
  ]);
});

test.each([
  ['{ "sesion": "cron", "tokenizer": "cl100k_base" }', /sesion is not known/],
  ['{ "agent": "nobody", "tokenizer": "cl100k_base" }', /no agent "nobody"/],
  ['{ "options": { "colour": 1 }, "tokenizer": "cl100k_base" }', /no option "colour"/],
  [
    '\uFEFF{\r\n// why\r\n"harness": "other", "tokenizer": "cl100k_base",\r\n}',
    /no harness "other"/,
  ],
])('names the fault in %j and applies the rest', (text, message) => {
  const { findings, userConfig } = inspectFiles({ 'SOUL.md': 'Be kind.', [FILE]: text });
  expect(findings).toMatchObject([
    { code: 'invalid-config', message: expect.stringMatching(message) },
  ]);
  expect(userConfig.tokenizer).toBe('cl100k_base');
});

describe('Ignore this finding', () => {
  const ignoring = (files) =>
    titled(fixesFor(inspectFiles(files), 'volatile-in-stable'), 'Ignore this finding');

  test.each([
    [undefined],
    [''],
    ['{}'],
    ['{ "session": "main" }'],
    ['{\r\n\t// Mine.\r\n\t"ignore": [\r\n\t\t// Mine.\r\n\t],\r\n}'],
    ['{\n  "ignore": [\n    { "code": "garbled" } // Mine.\n  ]\n}\n'],
  ])('adds to %j and loses nothing', (text) => {
    const files = text === undefined ? SOUL : { ...SOUL, [FILE]: text };
    const fix = ignoring(files);
    expect(fix.changes[0].edits.every(({ span }) => span.start === span.end)).toBe(true);
    expect(summarise(inspectFiles(applyFix(files, fix)))).toEqual([]);
  });

  test('outlives a new value, and hides no other finding', () => {
    const files = applyFix(SOUL, ignoring(SOUL));
    const later = {
      ...files,
      'SOUL.md': 'Current time: 14:05\n\nLast updated: 2027-11-30 23:59\n',
    };
    expect(inspectFiles(later).findings.map(({ span }) => span.start)).toEqual([0]);
  });

  test('will not touch a broken file', () => {
    expect(ignoring({ ...SOUL, [FILE]: '{ "a": ' }).disabled).toBe(`Correct ${FILE} first.`);
  });
});

test('a guessed old release can be pinned', () => {
  const files = { 'SOUL.md': 'Be kind.', 'TOOLS.md': 'A printer.' };
  expect(summarise(inspectFiles(files))).toEqual(['TOOLS.md not-loaded information']);
  const pinned = (version) =>
    applyFix(files, titled(fixesFor(inspectFiles(files), 'not-loaded'), `Pin OpenClaw ${version}`));
  expect(summarise(inspectFiles(pinned('2026.7')))).toEqual([]);
  expect(summarise(inspectFiles(pinned('2026.9')))).toEqual(['TOOLS.md not-loaded warning']);
});
