import { describe, expect, test } from 'vitest';
import { reportOf } from '../../server/src/core';
import { applyFix, fixesFor, numbered, summarise, titled } from '../support/workspace.mjs';
import { bodyOf, budget, codexIn, PROJECT_CONFIG, statuses, trust } from './codex-support.mjs';
import { USER_CONFIG } from './codex-support.mjs';

const lostOf = (inspection) => reportOf(inspection).sections.flatMap(({ lost }) => lost);

test('the closest file is lost first, and the findings say who spent the budget', () => {
  const files = { 'AGENTS.md': 'root', 'a/AGENTS.md': 'middle', 'a/b/AGENTS.md': 'near' };
  const inspection = codexIn({ ...files, [USER_CONFIG]: budget(7) }, 'a/b');
  expect(lostOf(inspection)).toEqual([
    { start: 3, end: 6 },
    { start: 0, end: 4 },
  ]);
  expect(summarise(inspection).sort()).toEqual([
    'AGENTS.md near-limit information',
    'AGENTS.md near-limit information',
    'a/AGENTS.md truncated error',
    'a/b/AGENTS.md dropped error',
  ]);
  expect(inspection.findings.find(({ code }) => code === 'dropped').message).toMatch(
    /7 bytes \(project_doc_max_bytes in ~\/.codex\/config.toml\).* AGENTS.md \(4\) and a\/AGENTS.md \(3\)/,
  );
});

test.for([
  ['ab', 'It is shared with AGENTS.md (2).'],
  ['abcdefg', 'It went mostly to AGENTS.md (7).'],
])('a cut is blamed on another file only if that took most: %s', ([top, sentence]) => {
  const files = { 'AGENTS.md': top, 'a/AGENTS.md': 'x'.repeat(20), [USER_CONFIG]: budget(10) };
  const { findings } = codexIn(files, 'a');
  expect(findings.find(({ code }) => code === 'truncated').message).toContain(sentence);
});

test.for([
  [2, 'ab'],
  [3, 'ab\uFFFD'],
  [5, 'ab\uFFFD'],
])('%i bytes lose the whole of a split character', ([bytes, sent]) => {
  const inspection = codexIn({ 'AGENTS.md': 'ab😀c', [USER_CONFIG]: budget(bytes) });
  expect([bodyOf(inspection), lostOf(inspection)]).toEqual([sent, [{ start: 2, end: 5 }]]);
  expect(summarise(inspection)).toEqual(['AGENTS.md truncated error']);
});

test('a file of which only white space fits leaves its room to the next', () => {
  const files = { 'AGENTS.md': '    abc', 'a/AGENTS.md': 'WXYZ', [USER_CONFIG]: budget(3) };
  expect(bodyOf(codexIn(files, 'a'))).toBe('WXY');
  expect(statuses(codexIn(files, 'a'))['AGENTS.md']).toBe('dropped');
});

test('a byte that is not UTF-8 costs one', () => {
  const files = { 'AGENTS.md': Buffer.from('aébé', 'latin1'), 'a/AGENTS.md': 'WXYZ' };
  expect(bodyOf(codexIn({ ...files, [USER_CONFIG]: budget(6) }, 'a'))).toBe('a�b�\n\nWX');
});

test('a budget that is just full is one finding', () => {
  const inspection = codexIn({ 'AGENTS.md': '规则' }, '', { project_doc_max_bytes: 6 });
  expect(summarise(inspection)).toEqual(['AGENTS.md near-limit information']);
});

describe('Raise', () => {
  const LONG = { 'AGENTS.md': numbered(1600) };
  const raiseIn = (files, options) =>
    titled(fixesFor(codexIn({ ...LONG, ...files }, '', options), 'truncated'), 'Raise');

  /** The files that it changes, once it is seen to leave no finding. */
  function raised(files) {
    const after = applyFix(files, raiseIn(files));
    expect(summarise(codexIn({ ...LONG, ...after }))).toEqual([]);
    return Object.fromEntries(Object.entries(after).filter(([name, text]) => text !== files[name]));
  }

  test.for([
    [undefined, budget(42000)],
    ['\uFEFFproject_doc_max_bytes=1_000 # Why\r\n', '\uFEFFproject_doc_max_bytes=42000 # Why\r\n'],
    ['# Mine\r\n\r\n[tui]\r\n', '# Mine\r\n\r\nproject_doc_max_bytes = 42000\r\n\r\n[tui]\r\n'],
    ['#:schema s\n# Looks\n[tui]', `#:schema s\n${budget(42000)}\n# Looks\n[tui]`],
    ['\uFEFFa = 1', `\uFEFF${budget(42000)}a = 1`],
  ])("edits the user's config %j", ([before, after]) => {
    expect(raised(before ? { [USER_CONFIG]: before } : {})).toEqual({ [USER_CONFIG]: after });
  });

  test("edits a trusted project's config", () => {
    const user = { [USER_CONFIG]: trust('trusted') };
    const expected = { [PROJECT_CONFIG]: budget(42000) };
    expect(raised({ ...user, [PROJECT_CONFIG]: budget(9) })).toEqual(expected);
    expect(raised({ ...user, [PROJECT_CONFIG]: '' })).toEqual(expected);
  });

  test('passes over one that Codex ignores', () => {
    expect(Object.keys(raised({ [PROJECT_CONFIG]: 'model = "m"' }))).toEqual([USER_CONFIG]);
  });

  test('is not offered against an argument, nor in a broken file', () => {
    expect(raiseIn({}, { args: ['-c', 'project_doc_max_bytes=9'] })).toBeUndefined();
    expect(raiseIn({ [USER_CONFIG]: budget('"9"') })).toBeUndefined();
  });
});

describe('moves count in bytes', () => {
  const section = (n) =>
    `## 第${'一二三四五六七八九十'[n - 1]}章\n\n${'这里是背景说明。\n\n'.repeat(40)}`;
  const files = {
    'AGENTS.md': numbered(10, section),
    'a/AGENTS.md': 'Near.\n',
    [USER_CONFIG]: budget(9000),
  };

  test.for([
    ['Move out of the prompt', 'truncated'],
    ['Move out of the prompt', 'dropped'],
    ['Fit to budget', 'truncated'],
    ['Fit to budget', 'dropped'],
  ])('%s, for a file that is %s', ([title, code]) => {
    const fix = titled(fixesFor(codexIn(files, 'a'), code), title);
    const after = codexIn(applyFix(files, fix), 'a');
    expect(fix.title).not.toContain('still cut');
    expect(fix.title).not.toContain('characters');
    expect(Object.values(statuses(after))).toEqual(['whole', 'whole']);
    expect(after.assembly.pools[0].used).toBeGreaterThan(6000);
    // From the project's root, whichever folder was opened.
    expect(bodyOf(after)).toMatch(/read `docs\/(第.章|agents-archive)\.md`/);
  });

  test.for(['Move out of the prompt', 'Fit to budget'])(
    '%s spares a small file that is just over',
    (title) => {
      const nested = numbered(10, (n) => `- Step ${n} of the build.\n`);
      const root = numbered(300, (n) => `- A fact, number ${n}.\n`);
      const limit = root.length + nested.length - 62;
      const files = { 'AGENTS.md': root, 'a/AGENTS.md': nested, [USER_CONFIG]: budget(limit) };
      const after = applyFix(files, titled(fixesFor(codexIn(files, 'a'), 'truncated'), title));
      expect(after['a/AGENTS.md']).toBe(nested);
      expect(codexIn(after, 'a').assembly.pools[0].used / limit).toBeCloseTo(0.848, 2);
    },
  );
});
