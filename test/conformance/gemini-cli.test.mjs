import { expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core';
import { expectTraced } from '../properties/invariants.mjs';
import { expand, hostForCase, inspectAt, readCases } from './cases.mjs';

const BASE = '/tmp/case';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };
const ON_READ = '\n\n--- Newly Discovered Project Context ---';

function inspectCase({ files, options: { cwd, gitRoots, env, reads = [], ...others } }, readCount) {
  const repositories = Object.fromEntries(gitRoots.map((root) => [`${root}/.git/HEAD`, '']));
  const host = hostForCase(BASE, { ...files, ...repositories }, { env: env ?? {} });
  const options = { ...others, reads: reads.slice(0, readCount).map((path) => `${BASE}/${path}`) };
  return inspectAt(host, `${BASE}/${cwd}`, { harness: 'gemini-cli', options });
}

/** Each run of the vendor's text becomes one mark. The header's own ends its last line. */
const recordedForm = (text) =>
  expand(text)
    .replace(/\{\{BUILTIN:session-header:\d+\}\}/, '<builtin>\n')
    .replace(/\{\{BUILTIN:[^}]+\}\}(?:\n\n\{\{BUILTIN:[^}]+\}\})?/g, '<builtin>');

/** These recordings count the list of skills as part of the core prompt. */
const shownForm = (inspection, zone) =>
  renderPrompt(inspection, zone)
    .replace(/\[Gemini CLI built-in, not shown: .*\]/g, '<builtin>')
    .replace(/\n\n<available_skills>[^]*<\/available_skills>\n\n<builtin>/, '');

const CASES = ['cases', 'edges'].flatMap((name) => readCases(`gemini-cli/${name}.json`, PLACES));

test.each(CASES)('$name', (recorded) => {
  const { system, firstUser, onRead = [] } = recorded.expected;
  const atStart = inspectCase(recorded, 0);
  expect(shownForm(atStart, 'stable')).toBe(recordedForm(system));
  expect(shownForm(atStart, 'volatile')).toBe(recordedForm(firstUser));
  expectTraced(atStart);

  let sent = recordedForm(firstUser);
  for (const [index, { output }] of onRead.entries()) {
    if (output.includes(ON_READ)) sent += output.slice(output.indexOf(ON_READ));
    expect(shownForm(inspectCase(recorded, index + 1), 'volatile')).toBe(sent);
  }
});
