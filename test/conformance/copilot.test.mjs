import { expect, test } from 'vitest';
import { wrappedText } from '../../server/src/core/model/render';
import { expectTraced } from '../properties/invariants.mjs';
import { hostForCase, inspectAt, readCases } from './cases.mjs';

const BASE = '/tmp/case';
const PLACES = { '{{PROJECT}}': `${BASE}/project`, '{{HOME}}': `${BASE}/home` };
const KINDS = { 'Rule index': 'instruction', Skills: 'skill', Subagents: 'agent' };

function inspectCase({ files, options: { gitRoots = [], folders, attach, open, ...others } }) {
  const at = (name) => `${BASE}/${name}`;
  const repositories = Object.fromEntries(gitRoots.map((root) => [`${root}/.git/HEAD`, '']));
  const host = hostForCase(BASE, { 'project/.keep': '', ...files, ...repositories });
  const paths = { folders: folders?.map(at), attach: attach?.map(at), open: open && at(open) };
  const options = { ...others, ...paths, profile: at('home/data/User') };
  return inspectAt(host, at(folders?.[0] ?? 'project'), { harness: 'copilot', options });
}

/** From the first list's introduction to the block's closing tag, with "…" for the vendor's prose. */
function indexOf({ sections }) {
  const start = sections.findIndex(({ kind, opening }) => kind === 'builtin' && opening);
  if (start < 0) return null;
  return sections
    .slice(
      start,
      sections.findLastIndex(({ isMarker }) => isMarker),
    )
    .map((section) => (section.kind === 'builtin' ? `${section.opening}…` : wrappedText(section)))
    .join('\n')
    .replace(/\[Copilot Chat built-in[^\]]*\]/g, '…');
}

test.each(readCases('copilot/cases.json', PLACES))('$name', (recorded) => {
  const inspection = inspectCase(recorded);
  const { assembly } = inspection;
  const { files, listed, index } = recorded.expected;

  // The record is of what the workbench collects, before the extension drops empty and equal texts.
  const isDropped = ({ exclusion }) => /is empty|has the same text/.test(exclusion?.reason);
  const collected = assembly.files.filter(
    (file) => file.role === 'instructions' && (file.status === 'whole' || isDropped(file)),
  );
  const pathsOf = (all) => all.map(({ path }) => path);
  expect(pathsOf(collected)).toEqual(pathsOf(files));
  const attached = assembly.sections.filter(({ kind, catalogue }) => kind === 'file' && !catalogue);
  expect(pathsOf(attached)).toEqual(pathsOf(collected.filter((file) => !isDropped(file))));

  const entries = assembly.sections.filter(
    ({ path, catalogue }) => catalogue && !pathsOf(files).includes(path),
  );
  expect(entries.map(({ path, catalogue }) => [path, KINDS[catalogue]])).toEqual(
    listed.map(({ path, kind }) => [path, kind]),
  );
  expect(indexOf(assembly)).toBe(index && index.replace(/\{\{BUILTIN:[^}]*\}\}/g, '…'));
  expectTraced(inspection);
});
