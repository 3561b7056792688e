import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, scratch } from '../support/scratch.mjs';

const skill = (name) => `---\nname: ${name}\ndescription: Explains ${name}.\n---\n`;
const FILES = {
  '.git/HEAD': '',
  'CLAUDE.md': 'Be brief.',
  'GEMINI.md': 'Be brief.',
  'api/GEMINI.md': 'Routes.',
  '.codex/config.toml': '',
  '.claude/skills/graft/SKILL.md': skill('graft'),
  '.agents/skills/stake/SKILL.md': skill('stake'),
  '.agents/skills/bare/SKILL.md': 'No front matter.',
  '.cursor/rules/style.mdc': 'Tabs.',
};

function all(...flags) {
  const { root, env } = scratch(FILES);
  return spawnSync(process.execPath, [CLI, 'inspect', '--all', ...flags], {
    cwd: root,
    env,
    encoding: 'utf8',
  }).stdout;
}

test('each skill has who sees it, and why another does not', () => {
  const { files, unmirrored } = JSON.parse(all('--json'));
  function reading(name, id) {
    const { status, detail } = files
      .find(({ title, kind }) => kind === 'skill' && title.includes(name))
      .readers.find(({ harness }) => harness === id);
    return `${status}: ${detail}`;
  }
  expect(reading('graft', 'claude-code')).toMatch(/^whole/);
  expect(reading('graft', 'codex')).toMatch(
    /^not-loaded: it looks for skills in .*\.agents\/skills/,
  );
  expect(reading('stake', 'gemini-cli')).toBe('whole: but not when started in api');
  expect(reading('bare', 'codex')).toMatch(/^not-loaded: .*front matter/);
  expect(reading('stake', 'qoder')).toMatch(/^unknown/);
  expect(unmirrored).toMatchObject([{ title: '.cursor/rules/style.mdc', agent: 'Cursor' }]);
});

test('agents with no sign here have no row of their own', () => {
  const text = all();
  expect(text).toMatch(/^ {2}No sign of .*OpenHands/m);
  expect(text).not.toMatch(/^ {2}OpenHands {2}/m);
  expect(text).toContain('.cursor/rules/style.mdc: for Cursor');
});
