import { describe, expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { describeLanding } from '../../server/src/core/features/landing';
import {
  applyFix,
  fixesFor,
  inspectFiles,
  nameOf,
  numbered,
  pathOf,
  STAMP,
  summarise,
  titled,
} from '../support/workspace.mjs';

const MEMORY = '../.claude/projects/-home-ada-agent/memory/MEMORY.md';

const claude = (files, options = {}) =>
  inspectFiles({ '.git/HEAD': '', ...files }, { harness: 'claude-code', options });
const sent = (inspection) =>
  reportOf(inspection).sections.flatMap(({ path, zone }) => (path && zone ? nameOf(path) : []));

test.for([
  [{ 'CLAUDE.md': 'a' }, 'claude-code'],
  [{ 'AGENTS.md': 'a', '.claude/settings.json': '{}' }, 'claude-code'],
  [{ 'AGENTS.md': 'a', '../.claude/settings.json': '{}' }, 'claude-code'],
  [{ 'AGENTS.md': 'a', '.git/HEAD': '', 'web/CLAUDE.md': 'b' }, 'claude-code'],
  [{ 'AGENTS.md': 'a', '.git/HEAD': '', 'web/CLAUDE.md': 'b', 'web/.git': '' }, 'codex'],
  [{ 'SOUL.md': 'a', '../.claude/settings.json': '{}' }, 'openclaw'],
])('%j is taken for %s', ([files, id]) => expect(inspectFiles(files).harness.id).toBe(id));

describe('an AGENTS.md that is switched off', () => {
  test.for(['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md'])('is imported from %s', (name) => {
    const files = { 'AGENTS.md': 'Shared.', [name]: '\uFEFFMine.\r\n' };
    const before = claude(files);
    expect(before.findings.map(({ message }) => message)).toEqual([
      expect.stringContaining(`${name} switches off AGENTS.md`),
    ]);
    const fixed = applyFix(files, titled(fixesFor(before, 'not-loaded'), 'Add @'));
    expect(fixed[name]).toMatch(/^\uFEFF@(\.\.\/)?AGENTS.md\r\n\r\nMine.\r\n$/);
    expect([sent(claude(fixed)), summarise(claude(fixed))]).toEqual([[name, 'AGENTS.md'], []]);
  });

  test.for([
    ['a copy', 'Shared.\n'],
    ['a link', { symlink: 'AGENTS.md' }],
  ])('is no finding when CLAUDE.md is %s', ([, content]) => {
    expect(summarise(claude({ 'AGENTS.md': 'Shared.', 'CLAUDE.md': content }))).toEqual([]);
  });
});

test('an import of the root file is lost to a launch in a subfolder', () => {
  const files = { 'CLAUDE.md': '@docs/a.md', 'docs/a.md': 'A.', 'web/CLAUDE.md': 'Web.' };
  expect(summarise(claude(files))).toEqual([]);
  expect(summarise(claude(files, { cwd: 'web' }))).toEqual(['CLAUDE.md broken-import information']);
});

test('a scoped rule and a nested file load once a file is read', () => {
  const files = {
    'CLAUDE.md': 'A.',
    '.claude/rules/css.md': '---\npaths: "*.css"\n---\nB.',
    'web/CLAUDE.md': 'C.',
  };
  const later = claude(files).assembly.files.filter(({ exclusion }) => exclusion?.isDeferred);
  expect(later.map(({ exclusion }) => exclusion.reason)).toEqual([
    'it loads when the agent reads a file in web/',
    'it loads when the agent reads a file that matches *.css',
  ]);
  expect(sent(claude(files, { activeFile: 'web/a.css' }))).toEqual([
    'CLAUDE.md',
    'web/CLAUDE.md',
    '.claude/rules/css.md',
  ]);
});

test('a stamp is only information, which says why', () => {
  const [{ severity, message }] = claude({ 'CLAUDE.md': `${STAMP}\n` }).findings;
  expect([severity, message]).toEqual([
    'information',
    expect.stringContaining('at the start of a conversation'),
  ]);
});

test('a file says where its text lands, and what varies ahead of it', () => {
  const inspection = claude({ 'CLAUDE.md': 'A.', 'web/CLAUDE.md': 'B.' }, { activeFile: 'web/a' });
  const landing = (name) =>
    describeLanding(
      inspection,
      inspection.assembly.files.find(({ path }) => path === pathOf(name)),
    );
  expect(landing('CLAUDE.md')).toMatch(
    /lands in the first user message\. Nothing ahead of it varies/,
  );
  expect(landing('web/CLAUDE.md')).toMatch(/Ahead of it: Git status/);
});

test('auto-memory is cut at 200 lines, and a move makes the rest fit', () => {
  const files = { 'CLAUDE.md': 'A.', [MEMORY]: numbered(230, (n) => `- Note ${n}.\n`) };
  const before = claude(files);
  expect(summarise(before)).toEqual([`${MEMORY} truncated information`]);
  expect(renderPrompt(before, 'volatile')).toMatch(/Note 200\.\n(?!.*Note 201)/s);
  const fixed = applyFix(files, titled(fixesFor(before, 'truncated'), 'Move out of the prompt'));
  expect(summarise(claude(fixed)).join()).not.toContain('truncated');
  expect(
    Object.values(fixed)
      .join()
      .match(/Note \d+/g),
  ).toHaveLength(230);
});

test('settings with a comment are ignored whole, as Claude Code does', () => {
  const settings = '{ "claudeMdExcludes": ["**/CLAUDE.md"] }';
  const withSettings = (text) => claude({ 'CLAUDE.md': 'A.', '.claude/settings.json': text });
  expect(sent(withSettings(settings))).toEqual([]);
  const commented = withSettings(`// Why\n${settings}`);
  expect([sent(commented), summarise(commented)]).toEqual([
    ['CLAUDE.md'],
    ['.claude/settings.json invalid-config error'],
  ]);
});

test('a file over 4 MiB is not loaded', () => {
  expect(summarise(claude({ 'CLAUDE.md': 'a\n'.repeat(2 ** 21 + 1) }))).toEqual([
    'CLAUDE.md not-loaded warning',
  ]);
});
