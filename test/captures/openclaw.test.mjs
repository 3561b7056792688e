import { describe, expect, test } from 'vitest';
import { captureWarning, pictureOf, renderPrompt, reportOf } from '../../server/src/core';
import { inspectFiles, numbered, pathOf, release, treeFor } from '../support/workspace.mjs';
import { NEW, OLD, PRIVATE, TRACE } from './stand-in.mjs';
import { promptFor, skillFile, traceFor, trajectoryFor } from './stand-in.mjs';

const THEN = { 'AGENTS.md': 'Be brief.', 'SOUL.md': 'Calm.', 'MEMORY.md': 'The gate sticks.' };
const NOW = { 'AGENTS.md': 'Be kind.', 'SOUL.md': 'Calm.', 'USER.md': 'Ada.' };
const SESSIONS = '../.openclaw/agents/main/sessions';

const traced = (trace, userConfig, machine) =>
  inspectFiles({ ...NOW, [TRACE]: trace }, { ...release(NEW), ...userConfig }, machine);
const whole = (inspection) => renderPrompt(inspection, 'whole');
const labelsIn = ({ children }) => children.map(({ label }) => label);
const rowOf = (rows, kind) => rows.find((row) => row.kind === kind);
const captureRowIn = (rows) =>
  rowOf(
    rows.flatMap(({ children = [] }) => children),
    'capture',
  );

describe('a trace in the usual place', () => {
  test.each([OLD, NEW])("gives %s's next prompt", (version) => {
    expect(whole(traced(traceFor(THEN, { version }), release(version)))).toBe(
      promptFor(NOW, { version }),
    );
  });

  test('is matched to the workspace and the kind of session', () => {
    const trace = [{}, { session: 'subagent' }, { root: '/home/ada/other' }]
      .map((run) => traceFor(THEN, run))
      .join('');
    expect(whole(traced(trace))).toBe(promptFor(NOW));
    expect(whole(traced(trace, { session: 'subagent' }))).toBe(
      promptFor(NOW, { session: 'subagent' }),
    );
    expect(traced(trace, { session: 'cron' }).capture.kind).toBe('none');
  });

  test('gives its last whole prompt', () => {
    const later = traceFor(THEN).replace('a stand-in', 'an understudy');
    const unfinished = traceFor(THEN).slice(0, 900);
    expect(whole(traced(traceFor(THEN) + later + unfinished))).toContain('You are an understudy.');
  });

  test('corrects a guessed release, and is not used for another that was chosen', () => {
    const trace = traceFor(THEN, { version: OLD });
    const guessed = inspectFiles({ ...NOW, [TRACE]: trace });
    expect(guessed.discovery.release.reason).toBe('a guess from the capture');
    expect(whole(guessed)).toBe(promptFor(NOW, { version: OLD }));
    const chosen = traced(trace);
    expect(whole(chosen)).toContain('built-in, not shown');
    expect(captureWarning(chosen.capture)).toMatch(/not used: it is from a release up to 2026\.7/);
  });

  test('can be turned off, and on again over the project file', () => {
    const files = {
      ...NOW,
      [TRACE]: traceFor(THEN),
      '.prompt-inspector.json': '{"capture":"off"}',
    };
    expect(whole(inspectFiles(files))).toContain('built-in, not shown');
    expect(whole(inspectFiles(files, { capture: 'auto' }))).toBe(promptFor(NOW));
  });
});

test('a trajectory is found, unless its prompt was too long to keep', () => {
  const run = { version: OLD };
  const at = (text) =>
    inspectFiles({ ...NOW, [`${SESSIONS}/1.trajectory.jsonl`]: text }, release(OLD));
  expect(whole(at(trajectoryFor(THEN, run)))).toBe(promptFor(NOW, run));
  const record = {
    ...JSON.parse(trajectoryFor(THEN, run)),
    data: { systemPrompt: { truncated: true } },
  };
  expect(at(JSON.stringify(record)).capture.kind).toBe('none');
});

test("today's skills are sorted in among the bundled ones, and listed apart", () => {
  const skills = (...names) =>
    Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skillFile(name)]));
  const now = { ...NOW, ...skills('anchor', 'knots', 'tides') };
  const trace = traceFor({ ...THEN, ...skills('knots', 'maps') });
  const inspection = inspectFiles({ ...now, [TRACE]: trace }, release(NEW));
  expect(whole(inspection)).toBe(promptFor(now));
  const { children } = rowOf(treeFor(inspection), 'stable');
  const catalogues = [...children, ...children.at(-1).children].filter(
    ({ kind }) => kind === 'catalogue',
  );
  expect(catalogues.map(({ label, children }) => [label, children.length])).toEqual([
    ['Your skills', 3],
    ['Bundled skills', 2],
  ]);
});

test('built-in text that the capture lacks stays a placeholder', () => {
  const files = { ...NOW, 'SOUL.md': numbered(2000), [TRACE]: traceFor(THEN) };
  expect(whole(inspectFiles(files, release(NEW)))).toMatch(
    /workspace\.\n\[OpenClaw built-in, not shown: Bootstrap Context Notice.*\]\n# Project Context/,
  );
});

describe('the views', () => {
  const now = new Date('2026-03-04T12:30:00Z');
  const inspection = traced(traceFor(THEN), {}, { now });

  test("have real sections, exact sizes and the capture's age", () => {
    const rows = treeFor(inspection);
    expect(captureRowIn(rows).description).toBe('cache trace, 3 hours old');
    const stable = rowOf(rows, 'stable');
    expect(stable.description).toMatch(/^\d+ tokens/);
    expect(labelsIn(stable.children.at(-1)).slice(0, 3)).toEqual([
      'Identity line',
      'Tooling',
      'Skills',
    ]);
    const slices = pictureOf(inspection, () => undefined).bar.zones.flatMap((zone) => zone.slices);
    expect(new Set(slices.map(({ certainty }) => certainty))).toEqual(new Set(['exact']));
    expect(reportOf(inspection).capture).toMatchObject({
      status: 'used',
      path: pathOf(TRACE),
      time: '2026-03-04T09:00:00.000Z',
      warning: null,
    });
  });

  test('keep built-in text out of "my files only", and the conversation out of everything', () => {
    expect(renderPrompt(inspection, 'files')).not.toMatch(/stand-in/i);
    const views = [
      treeFor(inspection),
      reportOf(inspection),
      pictureOf(inspection, () => undefined),
    ];
    expect(JSON.stringify(views)).not.toContain(PRIVATE);
  });

  test('say when it no longer fits', () => {
    const config = { tools: { deny: ['exec'] } };
    expect(captureRowIn(treeFor(traced(traceFor(THEN), { options: { config } })))).toMatchObject({
      loss: 'some',
      tooltip: expect.stringContaining('tools that the config now denies: exec'),
    });
  });

  test('give the step that makes one', () => {
    expect(captureRowIn(treeFor(inspectFiles(NOW)))).toMatchObject({
      description: 'none',
      tooltip: expect.stringMatching(/record/i),
    });
  });
});
