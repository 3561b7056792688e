import { describe, expect, test } from 'vitest';
import { confidenceIn, fixFiles, STAMP } from '../support/workspace.mjs';
import { check, CONFIG, configOf, inspectAll, WORKSPACE } from './openclaw-support.mjs';

const GIT = { '.git/HEAD': 'ref: refs/heads/main\n' };
const pages = (names) => Object.fromEntries(names.map((name) => [name, `About ${name}.\n`]));
const isFailure = (line) => / (error|warning) /.test(line);

describe('a page is no evidence', () => {
  const PAGES = [
    ['MEMORY.md'],
    ['TOOLS.md', 'USER.md'],
    ['tools.md'],
    ['docs/tools.md', 'docs/MEMORY.md'],
    ['docs/TOOLS.md', 'docs/MEMORY.md', 'docs/USER.md'],
    ['docs/AGENTS.md', 'docs/MEMORY.md'],
  ];

  test.each(PAGES)('%s in a repository', (...names) => {
    const code = { 'package.json': '{}', 'AGENTS.md': 'Test.' };
    expect(confidenceIn('openclaw', { ...GIT, ...pages(names) })).toBeUndefined();
    expect(confidenceIn('openclaw', { ...code, ...pages(names) })).toBeUndefined();
  });

  test.each(PAGES.slice(2))('%s in a plain folder', (...names) => {
    expect(inspectAll(pages(names))).toEqual([]);
  });

  test('alone in a plain folder, it fails no check and is not rewritten', () => {
    const files = { 'MEMORY.md': `# Heap\n\n${STAMP}\n\nText.\n` };
    expect(check(files).filter(isFailure)).toEqual([]);
    expect(fixFiles(files).after).toEqual(files);
  });

  test('nor is it a misplaced file in a real workspace among code', () => {
    expect(check({ ...WORKSPACE, ...pages(['docs/MEMORY.md', 'main.c']) })).toEqual([]);
  });
});

test.each([
  ['SOUL.md'],
  ['AGENTS.md', 'IDENTITY.md', 'USER.md'],
  ['AGENTS.md', 'MEMORY.md', 'TOOLS.md', 'USER.md'],
])('a real set is evidence even among code: %s', (...names) => {
  expect(confidenceIn('openclaw', { ...GIT, 'package.json': '{}', ...pages(names) })).toBe(
    'strong',
  );
});

test('so is a config', () => {
  const code = { 'package.json': '{}', ...pages(['MEMORY.md']) };
  expect(confidenceIn('openclaw', { ...code, 'openclaw.json': '{}' })).toBe('strong');
  expect(confidenceIn('openclaw', { ...code, [CONFIG]: configOf() })).toBe('strong');
});

test.each([[{}], [GIT]])('six files made one by one all load, beside %j', (start) => {
  const names = ['AGENTS.md', 'TOOLS.md', 'USER.md', 'IDENTITY.md', 'SOUL.md', 'MEMORY.md'];
  for (const order of [names, names.toReversed()]) {
    for (let count = 1; count <= order.length; count++) {
      expect(check({ ...start, ...pages(order.slice(0, count)) }).filter(isFailure)).toEqual([]);
    }
  }
  const files = { ...start, ...pages(names) };
  const [{ assembly }, ...others] = inspectAll(files);
  expect(others).toEqual([]);
  expect(assembly.files.filter(({ status }) => status === 'whole')).toHaveLength(6);
  expect(fixFiles(files).after).toEqual(files);
});

test("a WednesdayAI workspace is not also OpenClaw's", () => {
  const config = configOf({ systemPrompt: { preset: 'lean' } });
  const files = {
    ...WORKSPACE,
    'USER.md': `${STAMP}\n`,
    'MEMORY.md': `${STAMP}\n`,
    [CONFIG]: config,
  };
  expect(inspectAll(files).map(({ harness }) => harness.id)).toEqual(['wednesdayai']);
  expect(fixFiles(files).after).toEqual(files);
});
