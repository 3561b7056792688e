import { expect, test } from 'vitest';
import { reportOf } from '../../server/src/core';
import { hostForCase, inspectAt, readCases } from './cases.mjs';

const BASE = '/tmp/case';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };

function inspectCase({ files, options: { cwd, gitRoots, args = [] } }) {
  const repositories = Object.fromEntries(gitRoots.map((root) => [`${root}/.git/HEAD`, '']));
  const host = hostForCase(BASE, { ...files, ...repositories });
  return inspectAt(host, `${BASE}/${cwd}`, { harness: 'qoder', options: { args } });
}

const asHookEvent = ({ path, notes }) => ({ path, memory_type: notes[0], load_reason: notes[1] });

test.each(readCases('qoder/cases.json', PLACES))('$name', (recorded) => {
  const inspection = inspectCase(recorded);
  const { files } = inspection.assembly;
  const broken = (cause) =>
    inspection.findings.flatMap(({ code, message }) =>
      code === 'broken-import' ? (cause.exec(message)?.[1] ?? []) : [],
    );

  expect({
    files: reportOf(inspection)
      .sections.filter(({ path, zone }) => path && zone)
      .map((section) => ({ ...asHookEvent(section), chars: section.text.length })),
    imports: files
      .filter(({ parent }) => parent)
      .map((file) => ({ ...asHookEvent(file), parent: file.parent }))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
    excluded: files
      .filter(({ exclusion }) => exclusion?.reason.includes('agentsMdExcludes'))
      .map(({ path }) => path),
    failedImports: broken(/^@(\S+) .*(?:does not exist|no such file)/).sort(),
    blockedImports: broken(/: (\S+) is outside the project/),
  }).toEqual(recorded.expected);
});
