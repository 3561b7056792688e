// The layouts, and what is sent from them, follow runs of Claude Code 2.1.358 and Codex 0.177.3.
import { describe, expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { inspectFiles, ROOT, summarise } from '../support/workspace.mjs';
import { trust, USER_CONFIG } from './codex-support.mjs';

const worktree = (folder, git = '.git') => ({
  [`${folder}/.git`]: `gitdir: ${ROOT}/${git}/worktrees/t\n`,
  [`${git}/worktrees/t/commondir`]: '../..\n',
  [`${git}/worktrees/t/gitdir`]: `${ROOT}/${folder}/.git\n`,
});
const MOVED = { '.git/worktrees/t/gitdir': '/gone/.git\n' };
const RELATIVE = {
  't/.git': 'gitdir: ../.git/worktrees/t\r\n',
  '.git/worktrees/t/gitdir': '../../../t/.git\r\n',
};

const startedIn = (harness, folder, files, options) =>
  inspectFiles(files, { harness, options }, { root: `${ROOT}/${folder}` });
const marks = (inspection) => renderPrompt(inspection, 'whole').match(/(?<=MK)\w+/g) ?? [];

describe('Claude Code', () => {
  const claude = (...args) => startedIn('claude-code', ...args);
  const FILES = {
    '../CLAUDE.md': 'MKabove',
    'CLAUDE.md': 'MKmain',
    '.claude/rules/a.md': 'MKrule',
    'CLAUDE.local.md': 'MKlocal',
    't/CLAUDE.md': 'MKtree',
  };
  const ALL = ['above', 'main', 'rule', 'local', 'tree'];

  test.for([
    ['in the main checkout', worktree('t'), ['above', 'local', 'tree']],
    ['with relative paths', { ...worktree('t'), ...RELATIVE }, ['above', 'local', 'tree']],
    ['beside a bare repository', worktree('t', '.bare'), ALL],
    ['that was moved', { ...worktree('t'), ...MOVED }, ALL],
  ])('in a worktree %s', ([, layout, sent]) => {
    expect(marks(claude('t', { ...FILES, ...layout }))).toEqual(sent);
  });

  test("the main checkout's CLAUDE.md does not switch off the worktree's AGENTS.md", () => {
    const files = { ...worktree('t'), 'CLAUDE.md': 'MKmain', 't/AGENTS.md': 'MKtree' };
    expect(marks(claude('t', files))).toEqual(['tree']);
  });

  test.for([
    ['', []],
    ['[core]\n\tbare = true\n', ['CLAUDE.md not-loaded information']],
  ])('with the config %j, the file above gives %j', ([config, findings]) => {
    const files = { ...worktree('t'), '.git/config': config, 'CLAUDE.md': 'A', 't/CLAUDE.md': 'B' };
    expect(summarise(claude('t', files))).toEqual(findings);
  });

  test('memory, approval and local settings are those of the main checkout', () => {
    const projects = { [ROOT]: { hasClaudeMdExternalIncludesApproved: true } };
    const files = {
      ...worktree('t'),
      '../.claude.json': JSON.stringify({ projects }),
      '../.claude/projects/-home-ada-agent/memory/MEMORY.md': 'MKmemory',
      '.claude/settings.local.json': '{ "claudeMdExcludes": ["**/ex.md"] }',
      'outside.md': 'MKoutside',
      't/CLAUDE.md': '@../outside.md',
      't/.claude/rules/ex.md': 'MKexcluded',
    };
    expect(marks(claude('t', files))).toEqual(['outside', 'memory']);
  });

  test("the root's local settings beat a subfolder's", () => {
    const files = {
      '.git/HEAD': '',
      '.claude/settings.local.json': '{ "outputStyle": "a" }',
      's/.claude/settings.local.json': '{ "outputStyle": "b" }',
      '../.claude/output-styles/a.md': 'MKroot',
      '../.claude/output-styles/b.md': 'MKsub',
    };
    expect(marks(claude('s', files))).toEqual(['root']);
  });

  test('a file that is read in .claude/worktrees loads nothing', () => {
    const folder = '.claude/worktrees/t';
    const files = { ...worktree(folder), 'CLAUDE.md': 'MKmain', [`${folder}/CLAUDE.md`]: 'MKtree' };
    const options = { activeFile: `${folder}/a.txt` };
    expect(marks(inspectFiles(files, { harness: 'claude-code', options }))).toEqual(['main']);
  });
});

test.for([
  ['in the main checkout', worktree('t'), ['config']],
  ['beside a bare repository', worktree('t', '.bare'), ['config']],
  ['that was moved', { ...worktree('t'), ...MOVED }, []],
])("Codex's trust, for a worktree %s", ([, layout, sent]) => {
  const config = { 't/.codex/config.toml': 'developer_instructions = "MKconfig"' };
  const files = { ...layout, ...config, [USER_CONFIG]: trust('trusted') };
  expect(marks(startedIn('codex', 't', files))).toEqual(sent);
});

test('a worktree of a project that Codex distrusts sends no file', () => {
  const files = { ...worktree('t'), 't/AGENTS.md': 'MKtree' };
  expect(marks(startedIn('codex', 't', files))).toEqual(['tree']);
  expect(marks(startedIn('codex', 't', { ...files, [USER_CONFIG]: trust('untrusted') }))).toEqual(
    [],
  );
});
