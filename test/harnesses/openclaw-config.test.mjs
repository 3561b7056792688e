import { describe, expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { inspectFiles, nameOf, numbered, ROOT, treeFor } from '../support/workspace.mjs';
import { check, CONFIG, configOf, inspectAll, WORKSPACE } from './openclaw-support.mjs';

const LOW = configOf({ bootstrapMaxChars: 500 });
const LONG = numbered(1200);
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));
const limitIn = (files, options) =>
  inspectFiles({ ...WORKSPACE, ...files }, {}, options).discovery.adjustableLimits[0].value;

describe('finding it', () => {
  const byVariable = (rest) => configOf({ workspace: '${DIR}', bootstrapMaxChars: 500 }, rest);

  test.each([
    ['a profile', { [CONFIG]: '{}', '../.openclaw-work/openclaw.json': LOW }],
    ['a legacy name', { '../.openclaw/clawdbot.json': LOW }],
    ['a legacy folder', { '../.openclaw/logs/a': '', '../.clawdbot/clawdbot.json': LOW }],
    ['the new name first', { [CONFIG]: LOW, '../.openclaw/clawdbot.json': configOf() }],
    ['no profile first', { [CONFIG]: LOW, '../.openclaw-old/openclaw.json': configOf() }],
    ['.env', { [CONFIG]: byVariable(), '../.openclaw/.env': `\uFEFFexport DIR="${ROOT}"\r\n` }],
    ['env.vars', { [CONFIG]: byVariable({ env: { vars: { DIR: '~/agent' } } }) }],
    ['a path in .env', { '../.openclaw/.env': 'OPENCLAW_CONFIG_PATH=~/a.json', '../a.json': LOW }],
    [
      'a workspace in .env',
      {
        [CONFIG]: configOf({ workspace: undefined, bootstrapMaxChars: 500 }),
        '../.openclaw/.env': `OPENCLAW_WORKSPACE_DIR=${ROOT}`,
      },
    ],
  ])('by %s', (_, files) => {
    expect(limitIn(files)).toBe(500);
  });

  test('OPENCLAW_PROFILE alone moves only the default workspace', () => {
    const root = '/home/ada/.openclaw-work/workspace';
    const files = { [CONFIG]: '{}', [`${root}/AGENTS.md`]: 'Ask.' };
    const { discovery } = inspectFiles(files, {}, { root, env: { OPENCLAW_PROFILE: 'work' } });
    expect(nameOf(discovery.config.path)).toBe(CONFIG);
  });

  test("a profile's folder has its own agents", () => {
    const root = '/home/ada/.openclaw-work';
    const files = { [`${root}/openclaw.json`]: '{}', [`${root}/workspace/AGENTS.md`]: 'Ask.' };
    expect(inspectFiles(files, {}, { root }).workspace.folder).toBe(`${root}/workspace`);
  });

  test("another profile's broken config is not this workspace's fault", () => {
    expect(check({ ...WORKSPACE, '../.openclaw-old/openclaw.json': '{' })).toEqual([]);
  });

  test.each(['openclaw', 'wednesdayai'])("without one, %s's limit is assumed", (harness) => {
    const [files, options] = [{ 'SOUL.md': LONG }, { userConfig: { harness } }];
    expect(check(files, options)).toEqual(matching(/assumed as no config.*--set config=/));
    expect(check({ ...files, [CONFIG]: configOf() }, options).join()).not.toContain('assumed');
  });
});

describe('variables', () => {
  const files = { ...WORKSPACE, [CONFIG]: configOf({ contextInjection: '${MODE}' }) };

  test('are filled in any string', () => {
    expect(renderPrompt(inspectFiles(files, {}, { env: { MODE: 'never' } }), 'files')).toBe('');
  });

  test('one that only the gateway may have is no error', () => {
    expect(check(files)).toEqual(matching(/information invalid-config: This variable is not set/));
  });

  test('never bring a credential into view', () => {
    const env = { BOT_TOKEN: 'hunter', OTHER: `ghp_${'hunter2Ab'.repeat(4)}` };
    const defaults = { userTimezone: '${BOT_TOKEN}', model: '${OTHER}', skills: ['${API_KEY}'] };
    const all = {
      ...WORKSPACE,
      [CONFIG]: configOf(defaults),
      '../.openclaw/.env': 'API_KEY=hunter',
    };
    const inspection = inspectFiles(all, {}, { env });
    const shown = [reportOf(inspection), treeFor(inspection), inspection.discovery.caching];
    expect(JSON.stringify([shown, renderPrompt(inspection)])).not.toContain('hunter');
  });
});

describe('agents', () => {
  const fleet = (entries) => configOf({}, { agents: { ownership: 'explicit', entries } });
  const readersOf = (...args) =>
    inspectAll(...args).map(
      ({ workspace, discovery }) => `${discovery.agents.active} ${nameOf(workspace.folder) || '.'}`,
    );

  test.each([[{}], [{ 'main/SOUL.md': 'Blank.' }]])('explicit ownership re-homes main', (home) => {
    expect(check({ ...WORKSPACE, ...home, [CONFIG]: fleet({ main: {}, night: {} }) })).toEqual(
      matching(/warning not-loaded: AGENTS.md and SOUL.md are not loaded: no agent.*lives in main/),
    );
  });

  test.each([[{ main: {} }], [{ main: { workspace: ROOT }, night: {} }]])('%j stays', (entries) => {
    expect(check({ ...WORKSPACE, [CONFIG]: fleet(entries) })).toEqual([]);
  });

  test('each that shares a workspace is checked, by its own limits', () => {
    const entries = {
      main: { workspace: ROOT },
      night: { workspace: ROOT, bootstrapMaxChars: 99 },
    };
    const files = { 'SOUL.md': numbered(20), [CONFIG]: fleet(entries) };
    expect(readersOf(files)).toEqual(['main .', 'night .']);
    expect(readersOf(files, { userConfig: { agent: 'night' } })).toEqual(['night .']);
    expect(check(files)).toEqual(matching(/error truncated.*agent night/));
  });

  test('one alone in its workspace is not named', () => {
    expect(inspectFiles({ ...WORKSPACE, [CONFIG]: LOW }).workspace.agent).toBeUndefined();
  });
});

describe('keys that stop OpenClaw or do nothing', () => {
  const hook = (entry) => ({ hooks: { internal: { entries: entry } } });

  test.each([
    [{}, { agents: { bootstrapMaxChars: 9 } }, /error.*belongs under agents.defaults.*refuses/],
    [{}, { bootstrapTotalMaxChars: 9 }, /error.*belongs under agents.defaults/],
    [{}, { skills: { maxSkillsPromptChars: 9 } }, /error.*belongs under skills.limits/],
    [{ bootstrapMaxChar: 9 }, {}, /error.*spelt agents.defaults.bootstrapMaxChars/],
    [{ workspace: undefined, Workspace: ROOT }, {}, /error.*spelt agents.defaults.workspace/],
    [{ bootstrapMaxChars: 900.5 }, {}, /error.*whole number/],
    [{}, { agents: { entries: { a: {}, b: {} } } }, /error.*agents.ownership/],
    [{}, hook({ 'bootstrap-extra-file': {} }), /warning.*does nothing/],
  ])('%j %j', (defaults, rest, pattern) => {
    expect(check({ ...WORKSPACE, [CONFIG]: configOf(defaults, rest) })).toEqual(matching(pattern));
  });

  describe('extra files', () => {
    const withPaths = (paths, rest) => ({
      ...WORKSPACE,
      'PROJECTS.md': 'Port 81.',
      'notes/GATE.md': 'It sticks.',
      'low/agents.md': 'Low.',
      'sub/AGENTS.md': 'Sub.',
      '../team/AGENTS.md': 'Team.',
      [CONFIG]: configOf({}, { ...hook({ 'bootstrap-extra-files': { paths } }), ...rest }),
    });

    test.each([
      [['PROJECTS.md', 'notes/GATE.md'], /warning not-loaded: PROJECTS.md and notes.GATE.md are/],
      [['low/agents.md'], /warning not-loaded.*spelt exactly/],
      [['notes/*.md'], /warning invalid-config.*takes only files called/],
      [['/home/ada/team/AGENTS.md'], /warning.*outside the workspace/],
      [['../team/*.md'], /warning.*outside the workspace/],
      [['gone/AGENTS.md'], /warning.*no such file/],
      [['gone/*/AGENTS.md'], /information.*no file in the workspace matches/],
    ])('%j is reported', (paths, pattern) => {
      expect(check(withPaths(paths))).toEqual(matching(pattern));
    });

    test('what loads, here or for another agent, is not', () => {
      const agents = { entries: { main: { default: true }, night: { workspace: '~/night' } } };
      const files = withPaths(['*/*.md', `${ROOT}/sub/AGENTS.md`, 'own/SOUL.md'], { agents });
      expect(check({ ...files, '../night/own/SOUL.md': 'Own.' })).toEqual([]);
    });
  });
});

describe('what is not mirrored', () => {
  const model = 'openai/gpt-5.5';
  const runtime = (id) => ({ agentRuntime: { id } });
  const provider = (openai) => ({ models: { providers: { openai } } });
  const files = (...config) => ({
    ...WORKSPACE,
    'AGENTS.md': LONG,
    'MEMORY.md': 'Last updated: 2026-12-01 10:00\n',
    [CONFIG]: configOf(...config),
  });

  test.each([
    [{ model, models: { [model]: runtime('codex') } }, {}, /runs this agent on Codex/],
    [{ model: { primary: model } }, provider(runtime('codex')), /runs this agent on Codex/],
    [{ model }, {}, /may run this agent on Codex/],
  ])('on Codex there is one note and nothing false: %j %j', (defaults, rest, pattern) => {
    const lines = check(files(defaults, rest));
    expect(lines).toEqual(matching(/openclaw.json information not-mirrored/));
    expect(lines[0]).toMatch(pattern);
    const { sections, caveats } = reportOf(inspectFiles(files(defaults, rest)));
    const sent = sections.filter(({ path, zone }) => path && zone);
    expect(sent.map(({ title, zone }) => `${title} ${zone}`)).toEqual([
      'AGENTS.md unknown',
      'SOUL.md unknown',
    ]);
    expect(caveats).toEqual(matching(pattern));
  });

  test.each([
    [{ model, models: { 'openai/*': runtime('openclaw') } }, provider(runtime('codex')), {}],
    [{ model }, provider({ baseUrl: 'http://localhost:8080/v1' }), {}],
    [{ model: 'anthropic/claude', models: { [model]: runtime('codex') } }, {}, {}],
    [{ model }, {}, { runtime: 'openclaw' }],
  ])('its own runtime is checked: %j %j %j', (defaults, rest, options) => {
    expect(check(files(defaults, rest), { userConfig: { options } })).toEqual(
      matching(/error truncated/, /warning volatile-in-stable/),
    );
  });

  test.each([
    [{ sandbox: { mode: 'non-main' } }, /not-mirrored.*sandbox/],
    [{ model: 'a/b', models: { 'a/b': runtime('claude-cli') } }, /not-mirrored.*another runtime/],
  ])('with %j the files are still checked', (defaults, pattern) => {
    expect(check(files(defaults))).toEqual(matching(/truncated/, /volatile-in-stable/, pattern));
  });
});
