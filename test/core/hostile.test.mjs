// Input that would hang or exhaust a careless reader. Each harness must finish, and account for it.
import { describe, expect, test } from 'vitest';
import { reportOf } from '../../server/src/core';
import { expectTraced } from '../properties/invariants.mjs';
import { inspectFiles, numbered, pathOf } from '../support/workspace.mjs';

const MAIN_FILES = {
  openclaw: 'AGENTS.md',
  wednesdayai: 'AGENTS.md',
  llxprt: 'LLXPRT.md',
  openhands: 'AGENTS.md',
  qoder: 'AGENTS.md',
  codex: 'AGENTS.md',
  'claude-code': 'CLAUDE.md',
  'gemini-cli': 'GEMINI.md',
};

const ALIAS_BOMB = `---\na0: &a0 [x]\n${numbered(12, (n) => `a${n}: &a${n} [${Array(9).fill(`*a${n - 1}`)}]\n`)}paths: *a12\n---\nText.`;

const TEXTS = {
  'one long word': 'a'.repeat(200_000),
  'links that never close': '[a]('.repeat(50_000),
  'comments that never close': '<!--\n'.repeat(40_000),
  'nested quotations': '> '.repeat(100_000),
  'unpaired backticks': '`a``'.repeat(50_000),
  'an alias bomb': ALIAS_BOMB,
};

describe.for(Object.entries(MAIN_FILES))('%s', ([harness, main]) => {
  test.for(Object.entries(TEXTS))('%s', ([, text]) => {
    const inspection = inspectFiles({ [main]: text }, { harness });
    expectTraced(inspection);
    expect(reportOf(inspection).sections.map(({ path }) => path)).toContain(pathOf(main));
  });

  test('imports that fan out and come round', () => {
    const level = (n) => [`f${n}.md`, `Text.\n@f${(n + 1) % 8}.md\n`.repeat(60)];
    const files = { [main]: '@f0.md', ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7].map(level)) };
    const { sections } = reportOf(inspectFiles(files, { harness }));
    const size = sections.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
    expect(size).toBeGreaterThan(0);
    expect(size).toBeLessThan(2 ** 25);
  });
});
