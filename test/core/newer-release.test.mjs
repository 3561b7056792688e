import { expect, test } from 'vitest';
import { HARNESSES, newerReleaseNote } from '../../server/src/core';
import { NEWEST_RELEASE } from '../../server/src/core/harnesses/openclaw/releases';
import { inspectFiles, treeFor } from '../support/workspace.mjs';

const inspectAs = (harness) => inspectFiles({ 'AGENTS.md': 'Ask first.\n' }, { harness });
const [year, month, patch] = NEWEST_RELEASE.split('.').map(Number);

test.each([
  [`${year}.${month}.${patch + 10}`, true],
  [`${year}.${month + 1}`, true],
  [`v${year + 1}.1.1-beta.1`, true],
  [NEWEST_RELEASE, false],
  [`${NEWEST_RELEASE}-2`, false],
  [`${year}.${month}`, false],
  [`${year - 1}.12.30`, false],
])('OpenClaw %s is newer than those checked: %s', (version, isNewer) => {
  expect(newerReleaseNote(inspectAs(`openclaw@${version}`)) !== undefined).toBe(isNewer);
});

test.each(HARNESSES)('$name gets the note only for a newer release', ({ id, releases }) => {
  const newer = releases[0].replace(/\d+$/, (patch) => Number(patch) + 1);
  expect(newerReleaseNote(inspectAs(id))).toBeUndefined();
  expect(newerReleaseNote(inspectAs(`${id}@${newer}`))).toContain(`${newer} is newer than`);
});

test('the tree says so, and there is no finding', () => {
  const inspection = inspectFiles({ 'SOUL.md': 'Be kind.\n' }, { harness: 'openclaw@2099.1.1' });
  const [, { description, children }] = treeFor(inspection, new Date(0));
  expect(description).toBe('2099.1.1 · unchecked');
  expect(children.map(({ tooltip }) => tooltip)).toContain(newerReleaseNote(inspection));
  expect(inspection.findings).toEqual([]);
});
