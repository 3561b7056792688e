import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeHarness, renderPrompt } from '../../server/src/core';
import { memoryHost } from '../support/memory-host.mjs';
import {
  hostWith,
  inspectAt,
  inspectEach,
  inspectFiles,
  ROOT,
  summarise,
} from '../support/workspace.mjs';
import { configWith, inspectWith, sentTitles } from './wednesdayai-support.mjs';

const STATE = '/home/ada/.openclaw';
const LEAN = JSON.stringify(configWith({ preset: 'lean' }));

const targets = (files, { root = ROOT, userConfig = {}, ...options } = {}) =>
  inspectEach(hostWith(files, options), root, userConfig).map(
    ({ harness, workspace }) => `${harness.id} ${workspace.folder}`,
  );

const detected = (config) => inspectFiles({ 'SOUL.md': 'Hi', 'openclaw.json': config });

describe('telling it from OpenClaw', () => {
  test.each([
    ['{agents: {defaults: {systemPrompt: {}}}}', 'agents.defaults.systemPrompt'],
    ['{agents: {list: [{id: "a"}, {id: "b", systemPrompt: {}}]}}', 'agents.list[b].systemPrompt'],
    ['\uFEFF// Mine\r\n{agents: {b: {systemPrompt: {},},},}', 'agents.b.systemPrompt'],
    ['{plugins: {entries: {"@wednesdayai/x": {}}}}', '@wednesdayai/'],
    ['{plugins: {installs: {x: {spec: "@wednesdayai/x@1"}}}}', '@wednesdayai/'],
    ['{plugins: {allow: ["@wednesdayai/x"]}}', '@wednesdayai/'],
    ['{plugins: {load: {paths: ["/opt/node_modules/@wednesdayai/x"]}}}', '@wednesdayai/'],
  ])('%s is a sign', (config, evidence) => {
    const { harness, workspace } = detected(config);
    expect([harness.id, workspace.confidence]).toEqual(['wednesdayai', 'strong']);
    expect(workspace.evidence).toContain(evidence);
  });

  test.each([
    '{}',
    '{agents: {defaults: {systemPrompt: "Be brief."}}}',
    '{channels: {chat: {systemPrompt: {}}}}',
    '{plugins: {deny: ["@wednesdayai/x"], allow: ["@wednesdayai-fans/x"]}}',
    '{agents: {defaults: {systemPrompt: {preset: "lean"',
    '[]',
  ])('%s is not', (config) => {
    expect(detected(config).harness.id).toBe('openclaw');
  });

  test('a sign in an included file counts', () => {
    const files = { 'SOUL.md': 'Hi', 'openclaw.json': '{$include: "./a.json5"}', 'a.json5': LEAN };
    expect(targets(files)).toEqual([`wednesdayai ${ROOT}`]);
  });

  test('a config that is not in use for the folder does not count', () => {
    const home = { [`${STATE}/openclaw.json`]: LEAN, [`${STATE}/workspace/SOUL.md`]: 'Hi' };
    expect(targets({ ...home, 'SOUL.md': 'Hi' })).toEqual([`openclaw ${ROOT}`]);
    expect(targets({ ...home, 'main.c': '' })).toEqual([]);
  });

  test('it can be chosen with no sign, and says how it was modelled', () => {
    const inspection = inspectFiles({ 'AGENTS.md': 'Hi' }, { harness: 'wednesdayai' });
    expect(describeHarness(inspection)).toBe('WednesdayAI 0.4.9 (modelled from documentation)');
    expect(sentTitles(inspection)).toEqual(['AGENTS.md']);
  });

  test('when chosen, a broken config is reported and the defaults apply', () => {
    const inspection = inspectWith({ 'openclaw.json': '{agents: ' });
    expect(summarise(inspection)).toEqual(['openclaw.json invalid-config error']);
    expect(sentTitles(inspection)).toEqual(['SOUL.md']);
  });

  test('another release is said not to be modelled', () => {
    const { release } = inspectWith({}, {}, { harness: 'wednesdayai@0.5.0' }).discovery;
    expect(release).toMatchObject({
      version: '0.5.0',
      reason: expect.stringMatching(/may differ/),
    });
  });
});

describe('workspaces', () => {
  const agents = { list: [{ id: 'main' }, { id: 'ops' }], notes: { systemPrompt: {} } };
  const home = {
    [`${STATE}/openclaw.json`]: JSON.stringify(configWith({}, {}, agents)),
    [`${STATE}/workspace/SOUL.md`]: 'Main',
    [`${STATE}/workspace-ops/SOUL.md`]: 'Ops',
    [`${STATE}/workspace-notes/SOUL.md`]: 'Notes',
  };

  test.each([
    [undefined, 'workspace'],
    ['ops', 'workspace-ops'],
    ['notes', 'workspace-notes'],
  ])('the state folder with agent %s shows %s', (agent, folder) => {
    const { workspace, discovery } = inspectFiles(home, { agent }, { root: STATE });
    expect(workspace.folder).toBe(`${STATE}/${folder}`);
    expect(discovery.agents).toEqual({ active: agent ?? 'main', all: ['main', 'ops', 'notes'] });
  });

  test('an unknown agent is refused', () => {
    expect(() => inspectFiles(home, { agent: 'x' }, { root: STATE })).toThrow('main, ops, notes');
  });

  test('a workspace in a subfolder is found by its own config', () => {
    const files = { 'bot/SOUL.md': 'Hi', 'bot/openclaw.json': LEAN };
    expect(targets(files)).toEqual([`wednesdayai ${ROOT}/bot`]);
  });

  test.each([
    [{ OPENCLAW_STATE_DIR: '/srv/state' }, '/srv/state/openclaw.json', 'workspace'],
    [{ OPENCLAW_CONFIG_PATH: '/etc/w.json' }, '/etc/w.json', 'workspace'],
    [{ OPENCLAW_PROFILE: 'job' }, `${STATE}/openclaw.json`, 'workspace-job'],
    [{ OPENCLAW_PROFILE: 'job', OPENCLAW_STATE_DIR: '/s' }, '/s/openclaw.json', 'workspace-job'],
  ])('%o reads %s for %s', (env, path, folder) => {
    const root = `${STATE}/${folder}`;
    const { harness, discovery } = inspectFiles(
      { [path]: LEAN, [`${root}/AGENTS.md`]: 'Hi' },
      {},
      { root, env },
    );
    expect(harness.id).toBe('wednesdayai');
    expect(discovery.config).toEqual({ path, reason: 'it names this folder as a workspace' });
  });

  test('Windows paths work', () => {
    const root = 'C:\\Users\\Ada\\.openclaw';
    const files = { [`${root}\\openclaw.json`]: LEAN, [`${root}\\workspace\\SOUL.md`]: 'Hi\r\n' };
    const host = memoryHost(files, { path: win32, home: 'C:\\Users\\Ada' });
    const inspection = inspectAt(host, root, {});
    expect(inspection.harness.id).toBe('wednesdayai');
    expect(renderPrompt(inspection, 'files')).toBe(`## ${root}\\workspace\\SOUL.md\nHi`);
  });
});
