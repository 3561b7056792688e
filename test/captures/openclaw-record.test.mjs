import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mayRecord, renderPrompt } from '../../server/src/core';
import { CLI, scratch } from '../support/scratch.mjs';
import { inspectFiles, numbered, pathOf, ROOT } from '../support/workspace.mjs';
import { anthropicBody, NEW, OLD, skillFile } from './stand-in.mjs';

const URL = 'http://127.0.0.1:1';
const SECRET = 'not-to-be-carried-over';
const CONFIG = '../.openclaw/openclaw.json';
const FILES = { 'AGENTS.md': 'Be brief.', 'SOUL.md': 'Calm.' };
const place = (path) => `/scratch${path}`;

const withDefaults = (defaults, rest) => ({
  agents: { defaults: { workspace: ROOT, ...defaults } },
  ...rest,
});
const gated = (gates) =>
  `---\ndescription: Gated\nmetadata: ${JSON.stringify({ openclaw: gates })}\n---\n`;

function planFor(files, userConfig, machine) {
  const inspection = inspectFiles(files, { harness: `openclaw@${NEW}`, ...userConfig }, machine);
  const { recorder } = inspection.discovery.captures;
  const plan = recorder.plan({ url: URL, place });
  return { ...plan, inspection, caveats: recorder.caveats, config: JSON.parse(plan.files[0].text) };
}
const planWith = (config, files, ...rest) =>
  planFor({ ...FILES, [CONFIG]: JSON.stringify(config), ...files }, ...rest);

test('only allowed keys are carried over, also from an include', () => {
  const command = { command: SECRET };
  const plan = planWith(
    withDefaults(
      { model: 'own/m', userTimezone: '${API_KEY}', sandbox: { docker: command } },
      {
        tools: { $include: './tools.json5' },
        models: {
          providers: {
            own: {
              baseUrl: SECRET,
              apiKey: SECRET,
              localService: command,
              models: [{ id: 'm', baseUrl: SECRET, headers: { a: SECRET }, contextWindow: 9000 }],
            },
          },
        },
        env: { vars: { API_KEY: SECRET } },
        channels: { telegram: { botToken: SECRET } },
        hooks: { token: SECRET },
        mcp: { servers: { pump: command } },
        plugins: { load: { paths: [SECRET] } },
      },
    ),
    {
      '../.openclaw/tools.json5': `\uFEFF{ profile: 'coding', // Few.\r\n deny: ['exec', { a: '${SECRET}' }], codeMode: { command: '${SECRET}' }, }`,
      '.env': `A=${SECRET}`,
      'skills/knots/SKILL.md': skillFile('knots'),
      'skills/knots/run.sh': SECRET,
    },
  );
  expect(JSON.stringify([plan.args, plan.env, plan.files])).not.toMatch(/not-to-be|API_KEY/);
  expect(plan.config.tools).toEqual({ profile: 'coding', deny: ['exec'] });
  expect(plan.config.models.providers.own.models).toEqual([
    { id: 'm', name: 'm', contextWindow: 9000 },
  ]);
  expect(plan.copies).toEqual(['AGENTS.md', 'SOUL.md', 'skills/knots/SKILL.md'].map(pathOf));
});

const PROVIDERS = {
  local: { baseUrl: SECRET, api: 'ollama', models: [{ id: 'q@q4' }] },
  'github-copilot': { baseUrl: SECRET, api: 'openai-responses' },
};
test.each([
  ['anthropic/claude-x@work', 'anthropic/claude-x', 'anthropic-messages'],
  ['Pro', 'google/gemini-x', 'google-generative-ai'],
  ['q@q4', 'local/q@q4', 'ollama'],
  ['github-copilot/gpt-x', 'stand-in/gpt-x', 'openai-responses'],
  ['amazon-bedrock/claude-x', 'stand-in/claude-x', 'anthropic-messages'],
  ['openrouter/a/b', 'stand-in/a/b', 'openai-completions'],
  [undefined, 'stand-in/model', 'anthropic-messages'],
])('the model %s is run as %s, at the stand-in alone', (primary, run, api) => {
  const model = { primary, fallbacks: ['local/q@q4', 'openai/gpt-x'] };
  const models = { 'google/gemini-x': { alias: 'pro', agentRuntime: { id: 'other-cli' } } };
  const { config, caveats } = planWith(
    withDefaults({ model, models }, { models: { providers: PROVIDERS } }),
  );
  expect(config.agents.defaults.model).toEqual({ primary: run });
  expect(config.agents.defaults.models).toEqual({ 'google/gemini-x': { alias: 'pro' } });
  expect(config.models.providers).toEqual({
    [run.split('/')[0]]: { baseUrl: URL, apiKey: 'stand-in', api, models: expect.any(Array) },
  });
  expect(caveats.join().includes('"stand-in"')).toBe(run.startsWith('stand-in/'));
});

test('the agent that is shown is the only one, in the spelling of its config', () => {
  const own = { workspace: ROOT, bootstrapMaxChars: 500, agentDir: SECRET, skills: [] };
  const entry = { workspace: place(ROOT), skills: [] };
  const recent = planWith({ agents: { ownership: 'explicit', entries: { main: {}, crew: own } } });
  expect(recent.config.agents).toEqual({
    defaults: expect.objectContaining({ bootstrapMaxChars: 500 }),
    entries: { crew: entry },
  });
  expect(recent.args).not.toContain('crew');
  const list = [{ id: 'main' }, { id: 'crew', ...own }];
  const old = planWith({ agents: { list } }, {}, { harness: `openclaw@${OLD}` });
  expect(old.config.agents.list).toEqual([{ id: 'crew', ...entry }]);
  expect(Object.keys(old.config.models)).toEqual(['providers']);
});

test.each([
  [NEW, ['own']],
  [OLD, ['own', 'personal']],
])('a profile keeps its state folder, and in %s lists %j', (version, names) => {
  const { env, copies } = planFor(
    {
      ...FILES,
      '../.openclaw-work/openclaw.json': JSON.stringify(withDefaults()),
      '../.openclaw-work/skills/own/SKILL.md': skillFile('own'),
      '../.agents/skills/personal/SKILL.md': skillFile('personal'),
    },
    { harness: `openclaw@${version}` },
  );
  expect(env.OPENCLAW_STATE_DIR).toBe(place('/home/ada/.openclaw-work'));
  expect(copies.slice(2).map((path) => path.split('/').at(-2))).toEqual(names);
});

test('skills keep their switches, and get a dummy for each key that is set', () => {
  const entries = { off: { enabled: false }, keyed: { apiKey: { source: 'exec', id: SECRET } } };
  const { config } = planWith(
    withDefaults({}, { skills: { entries, load: { extraDirs: ['~/more'] } } }),
    {
      'skills/set/SKILL.md': gated({ skillKey: 'tide', requires: { env: ['TIDE_KEY'] } }),
      'skills/unset/SKILL.md': gated({ requires: { env: ['OTHER_KEY'] } }),
    },
    {},
    { env: { TIDE_KEY: SECRET } },
  );
  expect(config.skills.load).toEqual({ extraDirs: [place('/home/ada/more')] });
  expect(config.skills.entries).toEqual({
    off: { enabled: false },
    keyed: { apiKey: 'stand-in' },
    tide: { env: { TIDE_KEY: 'stand-in' } },
  });
});

test('what a scratch run cannot show is withheld, and named', () => {
  const hook = { 'bootstrap-extra-files': { paths: ['sub/AGENTS.md'] } };
  const { withheld, copies, caveats } = planWith(
    withDefaults({}, { hooks: { internal: { entries: hook } }, channels: { chat: {} } }),
    {
      'sub/AGENTS.md': 'Below.',
      'USER.md': { symlink: '../private' },
      '../private': SECRET,
      'skills/chat/SKILL.md': gated({ requires: { config: ['channels.chat'] } }),
    },
  );
  expect(withheld).toEqual(['USER.md', 'sub/AGENTS.md', 'skills/chat/SKILL.md'].map(pathOf));
  expect(copies).not.toContain(pathOf('USER.md'));
  expect(caveats.at(-1)).toContain('USER.md, sub/AGENTS.md and skills/chat/SKILL.md');
});

test("the scratch folder's longer paths move no cut", () => {
  const names = ['SOUL.md', 'IDENTITY.md', 'USER.md', 'MEMORY.md'];
  const text = fc.integer({ min: 1, max: 40 }).map((count) => numbered(count));
  const sent = ({ assembly }) =>
    assembly.sections
      .filter(({ kind }) => kind === 'file')
      .map(({ body }) => body.map((piece) => piece.text).join(''))
      .filter((body) => !body.startsWith('['));
  fc.assert(
    fc.property(
      fc.record(Object.fromEntries(names.map((name) => [name, text])), {
        requiredKeys: ['MEMORY.md'],
      }),
      fc.integer({ min: 400, max: 2000 }),
      fc.boolean(),
      (files, bootstrapTotalMaxChars, setupCompleted) => {
        const config = withDefaults({ bootstrapTotalMaxChars });
        const plan = planFor(files, { options: { config, setupCompleted } });
        const copies = Object.entries(files).map(([name, each]) => [place(pathOf(name)), each]);
        const inScratch = inspectFiles(
          Object.fromEntries(copies),
          { harness: `openclaw@${NEW}`, options: { config: plan.config } },
          { root: place(ROOT) },
        );
        expect(sent(inScratch)).toEqual(sent(plan.inspection));
      },
    ),
    { seed: 18, numRuns: 100 },
  );
});

test('WednesdayAI is not recorded with OpenClaw', () => {
  const fork = inspectFiles(FILES, { harness: 'wednesdayai' });
  expect(fork.discovery.captures?.recorder).toBeUndefined();
  expect(mayRecord(fork)).toBe(false);
  expect(fork.capture.howTo).not.toMatch(/record|openclaw/i);
  expect(mayRecord(inspectFiles(FILES))).toBe(true);
});

describe('a text as the capture', () => {
  const using = (text) => inspectFiles({ ...FILES, '../c.txt': text }, { capture: '~/c.txt' });

  test.each([
    '# Notes\n\n## Tooling\nWe use make.\n',
    '# Project Context\n## Tooling\nmake\n## Runtime\nRuntime: Node 20\n## AGENTS.md\nShort.\n',
    'Above.\n<!-- OPENCLAW_CACHE_BOUNDARY -->\nBelow.\n',
  ])('is refused when it is only notes: %j', (text) => {
    expect(() => using(text)).toThrow(/lacks the headings and markers of OpenClaw's prompt/);
  });

  test('is taken when it is the cached block alone', () => {
    const [{ text }] = anthropicBody(FILES, { version: OLD }).system;
    expect(renderPrompt(using(text), 'whole')).toContain('You are a stand-in.');
  });
});

test.skipIf(process.platform === 'win32')('a recording is made, kept private and verified', () => {
  const { root, at, write, env } = scratch(FILES);
  write(CONFIG, JSON.stringify({ agents: { defaults: { workspace: root } } }));
  write('../body.json', JSON.stringify({ ...anthropicBody(FILES, { root: 'FOLDER' }), tools: [] }));
  write(
    '../bin/openclaw',
    `#!${process.execPath}
const read = (path) => require('node:fs').readFileSync(path, 'utf8');
const { agents, models } = JSON.parse(read(process.env.OPENCLAW_CONFIG_PATH));
const body = read(${JSON.stringify(at('../body.json'))}).replaceAll('FOLDER', agents.defaults.workspace);
fetch(Object.values(models.providers)[0].baseUrl, { method: 'POST', body });`,
  );
  fs.chmodSync(at('../bin/openclaw'), 0o755);
  const run = (...args) =>
    spawnSync(process.execPath, [CLI, ...args], {
      cwd: root,
      env: { ...env, PATH: at('../bin') },
      encoding: 'utf8',
    });
  expect(run('record')).toMatchObject({ status: 0 });
  const { status, compared, capture } = JSON.parse(run('verify', '--json').stdout);
  expect([status, compared]).toEqual(['matches', 2]);
  expect(fs.statSync(capture.path).mode & 0o777).toBe(0o600);
});
