import { expect, test } from 'vitest';
import { renderPrompt, wrappedText } from '../../server/src/core/model/render';
import { expectTraced } from '../properties/invariants.mjs';
import { expand, hostForCase, inspectAt, readCases } from './cases.mjs';

const BASE = '/tmp/case';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };

const cases = ['skills/cases.json', 'claude-code/skills.json']
  .flatMap((file) => readCases(file, PLACES))
  .filter(({ harness }) => harness === 'claude-code');

const withoutProse = (text) =>
  text.replace(/\{\{BUILTIN:.*?\}\}|\[Claude Code built-in.*?\]/g, '<prose>');

test.each(cases)('$name', ({ files, options, expected }) => {
  const { cwd, gitRoots, reads = [], ...rest } = options;
  const repositories = Object.fromEntries(gitRoots.map((root) => [`${root}/.git/HEAD`, '']));
  const inspection = inspectAt(hostForCase(BASE, { ...files, ...repositories }), `${BASE}/${cwd}`, {
    harness: 'claude-code',
    options: { ...rest, reads: reads.map((path) => `${BASE}/${path}`) },
  });
  expectTraced(inspection);
  const entriesOf = (catalogue) =>
    inspection.assembly.sections
      .filter((section) => section.catalogue === catalogue)
      .map((section) => withoutProse(wrappedText(section)));

  const skills = expected.skills.map((entry) => withoutProse(expand(entry)));
  expect(entriesOf('Skills')).toEqual(skills);
  if (expected.subagents) expect(entriesOf('Subagents')).toEqual(expected.subagents);
  if (reads.length === 0 && skills.length > 0) {
    expect(withoutProse(renderPrompt(inspection, 'whole'))).toContain(
      `<prose>\n\n${skills.join('\n')}\n`,
    );
  }
});
