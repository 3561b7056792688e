import { expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { hostForCase, inspectAt, readCases } from './cases.mjs';

const BASE = '/case';
const PLACES = { '<<PROJECT>>': `${BASE}/project`, '<<HOME>>': `${BASE}/home` };

function inspectCase({ files, options: { cwd, env, symlinks = {}, ...options } }) {
  const links = Object.entries(symlinks).map(([link, to]) => [link, { symlink: `${BASE}/${to}` }]);
  const host = hostForCase(
    BASE,
    // A link is in no listing that the harness makes, so it creates the folder and nothing else.
    { ...files, ...Object.fromEntries(links), [`${cwd}/.keep`]: { symlink: `${BASE}/nothing` } },
    { now: new Date('2026-03-04T15:06:07Z'), env: { TZ: 'UTC', LANG: 'en_US.UTF-8', ...env } },
  );
  return inspectAt(host, `${BASE}/${cwd}`, { harness: 'llxprt', options });
}

/** The prompt with the case's marks in place of the preamble and of built-in prose. */
function inCaseFormat(inspection, trees) {
  const [, ...rest] = renderPrompt(inspection, 'whole').split('\n');
  return `<<PREAMBLE>>\n${rest.join('\n')}`
    .replace(`\n\n${trees.join('\n\n')}`, '')
    .replace(/\[LLxprt Code built-in, not shown: ([A-Z_]+), about \d+ tokens\]/g, '<<$1>>');
}

test.each(readCases('llxprt/cases.json', PLACES))('$name', (recorded) => {
  const { expected } = recorded;
  const inspection = inspectCase(recorded);
  const trees = reportOf(inspection)
    .sections.filter(({ title }) => title.startsWith('Folder tree'))
    .map(({ text }) => text);
  expect(inCaseFormat(inspection, trees)).toBe(expected.systemPrompt);
  if (expected.folderTree) expect(trees).toEqual([expected.folderTree]);

  const namesOf = (isWanted) =>
    inspection.assembly.files.filter(isWanted).map(({ path }) => path.slice(BASE.length + 1));
  const isWinner = ({ notes }) => notes?.[0].endsWith(' level');
  const isMemory = ({ notes, exclusion }) =>
    notes?.[0].endsWith(' memory') || exclusion?.reason === 'it is blank';
  expect(namesOf((file) => isWinner(file) && !file.exclusion)).toEqual(expected.promptFiles);
  expect(namesOf((file) => isWinner(file) && file.exclusion)).toEqual(expected.silentPromptFiles);

  // The harness's own list has core memory only in the default mode, and is in load order.
  const isEager = expected.systemPrompt.includes('--- Core System Memory');
  const memory = namesOf(isMemory).filter((name) => !isEager || !name.endsWith('.LLXPRT_SYSTEM'));
  expect(memory.toSorted()).toEqual(expected.memoryFiles.toSorted());
});
