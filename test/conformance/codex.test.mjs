import { expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { bodyText } from '../../server/src/core/model/render';
import { expand, hostForCase, inspectAt, readCases } from './cases.mjs';

const BASE = '/tmp/case';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };
const BLOCK = /# AGENTS\.md instructions.*<\/INSTRUCTIONS>/s;

function inspectCase({ files, options: { cwd, gitRoots, env = {}, args = [] } }) {
  const repositories = Object.fromEntries(gitRoots.map((root) => [`${root}/.git/HEAD`, '']));
  const host = hostForCase(BASE, { ...files, ...repositories }, { env });
  return inspectAt(host, `${BASE}/${cwd}`, { harness: 'codex', options: { args } });
}

test.each(readCases('codex/cases.json', PLACES))('$name', (recorded) => {
  const inspection = inspectCase(recorded);
  const { sections, files, pools } = inspection.assembly;
  const [base] = sections;
  const chargeOf = (file) => pools[0].spenders.find(({ path }) => path === file.path).charged;

  expect({
    base: base.kind === 'builtin' ? '{{BUILTIN:base-prompt:18141}}' : bodyText(base),
    developer: sections.find(({ title }) => title === 'developer_instructions')?.text ?? null,
    instructions: BLOCK.exec(renderPrompt(inspection, 'whole'))?.[0] ?? null,
    truncated: files
      .filter(({ status }) => status === 'truncated')
      .map((file) => ({
        path: file.path,
        keptBytes: chargeOf(file),
        totalBytes: file.budget.used,
      })),
    skippedFrom: files.find(({ status }) => status === 'dropped')?.path ?? null,
  }).toEqual({ ...recorded.expected, instructions: expand(recorded.expected.instructions) });
});
