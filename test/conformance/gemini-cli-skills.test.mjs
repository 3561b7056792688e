import { expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { expectTraced } from '../properties/invariants.mjs';
import { expand, hostForCase, inspectAt, readCases } from './cases.mjs';

const BASE = '/tmp/case';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };

const CASES = ['skills/cases.json', 'gemini-cli/skills.json']
  .flatMap((name) => readCases(name, PLACES))
  .filter(({ harness }) => harness === 'gemini-cli');

test.each(CASES)('$name', ({ files, options: { cwd, gitRoots, ...options }, expected }) => {
  const repositories = Object.fromEntries(gitRoots.map((root) => [`${root}/.git/HEAD`, '']));
  const inspection = inspectAt(
    hostForCase(BASE, { ...files, ...repositories }),
    `${BASE}/project`,
    {
      harness: 'gemini-cli',
      options: { ...options, cwd: `${BASE}/${cwd}` },
    },
  );
  const entries = renderPrompt(inspection, 'stable').match(/ {2}<skill>\n[^]*?<\/skill>/g) ?? [];
  expect(entries).toEqual(expected.skills.map(expand));
  expectTraced(inspection);
});
