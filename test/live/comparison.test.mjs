// The live check's own logic. Nothing here runs OpenClaw.
import { expect, test } from 'vitest';
import { reportOf } from '../../server/src/core';
import { inspectFiles, pathOf } from '../support/workspace.mjs';
import { differences } from './differences.mjs';
import { randomCase, recordedCases } from './workspaces.mjs';

const report = reportOf(inspectFiles({ 'SOUL.md': 'Be kind.\n' }));
const sections = report.sections.filter(({ path, zone }) => path && zone);
const same = { sections, skills: [], truncationNotice: null, accounting: [] };

test('equal prompts have no difference', () => {
  expect(differences(same, report)).toEqual([]);
});

test.each([
  ['The files sent', { sections: sections.toReversed() }],
  ['(stable), at offset 0', { sections: sections.map((each) => ({ ...each, text: '' })) }],
  ['The skills', { skills: ['<skill>'] }],
  ['The truncation notice', { truncationNotice: 'stable' }],
  ['The size of', { accounting: [{ path: pathOf('SOUL.md'), rawChars: 9 }] }],
])('a difference is reported: %s', (label, change) => {
  expect(differences({ ...same, ...change }, report)[0]).toContain(label);
});

test('a seed always gives the same workspace', () => {
  expect(randomCase(7)).toEqual(randomCase(7));
  expect(randomCase(7).files).not.toEqual(randomCase(8).files);
});

test.each([
  ['2026.1.1', '2026.5.28'],
  ['2026.7.35', '2026.7.35'],
  ['2026.10.1', '2026.9.6'],
])('%s gets the cases of %s', (version, nearest) => {
  const releases = recordedCases(version).map(({ options }) => options.version);
  expect(new Set(releases)).toEqual(new Set([nearest]));
});
