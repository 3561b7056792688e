import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { renderPrompt } from '../../server/src/core/model/render';
import { expectTraced } from '../properties/invariants.mjs';
import { expand, hostForCase, inspectAt, readCases } from './cases.mjs';

const BASE = '/tmp/case';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };

function inspectCase({ files, options: { cwd, gitRoots, reads = [], ...options } }) {
  const repositories = Object.fromEntries(gitRoots.map((root) => [`${root}/.git/HEAD`, '']));
  return inspectAt(hostForCase(BASE, { ...files, ...repositories }), `${BASE}/${cwd}`, {
    harness: 'claude-code',
    options: { ...options, reads: reads.map((path) => `${BASE}/${path}`) },
  });
}

/** Both ways of standing in for the vendor's prose become one. A label keeps its scope. */
const withoutProse = (text) =>
  text
    .replace(
      /\{\{BUILTIN:label-(\w+):\d+\}\}|\[Claude Code built-in, not shown: (\w+) label.*?\]/g,
      '<$1$2>',
    )
    .replace(/\{\{BUILTIN:.*?\}\}|\[Claude Code built-in.*?\]/g, '<prose>');

function eventsIn({ assembly, workspace }, message) {
  return assembly.sections
    .filter((section) => section.message === message && /Contents of/.test(section.opening))
    .map(({ path }) => {
      const [type, reason, importer] = assembly.files.find((file) => file.path === path).notes;
      const parent = importer?.replace('imported by ', '').replace(/^~/, PLACES['{{HOME}}']);
      return {
        path,
        memory_type: type,
        load_reason: reason,
        parent: parent && posix.resolve(workspace.folder, parent),
      };
    });
}

test.each(readCases('claude-code/cases.json', PLACES))('$name', (recorded) => {
  const { files, instructions, onRead = [], system, outputStyle } = recorded.expected;
  const inspection = inspectCase(recorded);
  const [stable, volatile] = ['stable', 'volatile'].map((zone) =>
    withoutProse(renderPrompt(inspection, zone)),
  );
  expectTraced(inspection);

  expect(eventsIn(inspection, 'first user message')).toEqual(files);
  const block = stable.slice(stable.indexOf('<system-reminder>'));
  expect(block).toBe(withoutProse(expand(instructions)));
  if (system) expect(stable).toContain(`${withoutProse(system)}\n\n${block}`);
  if (outputStyle) expect(volatile).toContain(`\n${outputStyle}\n\n`);

  for (const { read, files: arrivals } of onRead) {
    const name = posix.relative(inspection.workspace.folder, read);
    expect(eventsIn(inspection, `user message after reading ${name}`)).toEqual(
      arrivals.map((event) => ({ ...event, globs: undefined })),
    );
  }
  expect(volatile.split('<prose>').at(-1)).toBe(onRead.map(({ text }) => `\n\n${text}`).join(''));
});
